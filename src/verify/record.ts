import { openLayer } from "../core/load/open-layer.ts";
import { verifyCommand } from "../core/model/fact.ts";
import { logPath } from "../core/model/layout.ts";
import { recordLog } from "../write/log.ts";
import type { ItemResult } from "./model.ts";

/** Logs the results that settle something, and returns the log's path if one was needed. */
export async function recordResults(root: string, items: ItemResult[], code: string): Promise<string | null> {
  const { graph } = await openLayer({ root });
  const checks = items.flatMap(({ id, command, result }) => {
    const fact = graph.get(id);
    // A record vouches for the command that the item has now, which may have been edited during a long run.
    const current = fact !== undefined && verifyCommand(fact) === command;
    return current && result !== "unproven" && result !== "could-not-run" ? { id, passed: result === "passed" } : [];
  });
  if (checks.length === 0) return null;
  const { log } = await recordLog({ root, checks, code });
  return log && logPath(log);
}
