import type { Graph } from "../core/graph/graph.ts";
import { headSource } from "../core/host/comparison.ts";
import { findPlace, type OpenLayer, openSource } from "../core/load/open-layer.ts";
import type { LayerOptions, WriteOptions } from "../core/load/options.ts";
import { MemlintError, refusal } from "../core/model/errors.ts";
import { nameOfLog } from "../core/model/layout.ts";
import type { Session } from "./commands/log.ts";
import { editLayer, refuseSecrets } from "./edit.ts";
import { runningAgent, sessionStart } from "./host/session.ts";
import { logChecks, logSession } from "./log-entries.ts";
import { isRecord } from "./log-text.ts";
import type { EditResult } from "./result.ts";
import type { EarlierState } from "./unlogged.ts";

/** Writes a session log, or extends one. What the session did to memory is worked out from git. */
export async function log(request: Session & WriteOptions): Promise<EditResult & { log: string }> {
  const { summary, amend, used = [] } = request;
  const agent = request.agent?.trim() || request.client || runningAgent() || "unknown";
  await refuseSecrets(summary, agent, ...used);
  if (summary === undefined && !amend) throw new MemlintError("Give --summary, with what the session did.");
  if (summary?.trim() === "") throw refusal("The summary is empty.");
  const result = await editLayer(request, "adds", async ({ draft, layer, now }) => ({
    log: await logSession(draft, { ...request, agent }, await loadEarlier(layer, request), now),
  }));
  // The log is the last of the files, though the records that it takes in are removed after it is written.
  const isLog = (file: string): number => Number(nameOfLog(file) === result.log);
  return { ...result, files: result.files.toSorted((a, b) => isLog(a) - isLog(b)) };
}

async function loadEarlier({ root, graph }: OpenLayer, options: LayerOptions): Promise<EarlierState> {
  const place = findPlace({ ...options, root }, "git");
  const { repository } = place;
  if (!repository) return {};
  const start = sessionStart(repository, (name) => {
    const log = graph.logNamed(name);
    return !log || !(log.review || isRecord(log));
  });
  const load = async (revision?: string): Promise<Graph> =>
    (await openSource(place, headSource(repository, revision))).graph;
  return { head: await load(), start: start === undefined ? undefined : await load(start) };
}

/** The layer as it was last committed. Nothing outside git. */
export async function loadHead(root: string, options: LayerOptions): Promise<OpenLayer | undefined> {
  const place = findPlace({ ...options, root }, "git");
  return place.repository && openSource(place, headSource(place.repository));
}

/** Writes `Verified:` and `Failed:` entries. `log` is null when the last record of each already says the same. */
export function recordLog(
  request: { checks: { id: string; passed: boolean }[]; code: string } & WriteOptions,
): Promise<EditResult & { log: string | null }> {
  return editLayer(request, "adds", async ({ draft, now }) => ({
    log: (await logChecks(draft, request.checks, request.code, now)) ?? null,
  }));
}
