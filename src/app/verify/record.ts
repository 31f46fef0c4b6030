import { verifyCommand } from "../../model/fact.ts";
import { logPath } from "../../model/layout.ts";
import { plural } from "../../model/words.ts";
import type { ItemResult } from "../../verify/model.ts";
import { openLayer } from "../layer.ts";
import { recordLog } from "../record.ts";

/** Logs the results that settle something, and returns the log's path if one was needed. */
export async function recordResults(root: string, items: ItemResult[]): Promise<string | null> {
  const { graph } = await openLayer({ root });
  const checks = items.flatMap(({ id, command, result }) => {
    const fact = graph.get(id);
    // A record vouches for the command that the item has now, which may have been edited during a long run.
    const current = fact !== undefined && verifyCommand(fact) === command;
    return current && result !== "unproven" && result !== "could-not-run" ? { id, passed: result === "passed" } : [];
  });
  if (checks.length === 0) return null;
  const passes = checks.filter(({ passed }) => passed).length;
  const summary = `Ran the acceptance checks of ${plural(checks.length, "item")}: ${passes} passed, ${checks.length - passes} failed.`;
  const { log } = await recordLog({ root, summary, checks });
  return log && logPath(log);
}
