import { headSource } from "../core/host/comparison.ts";
import { findPlace, type OpenLayer, openSource } from "../core/load/open-layer.ts";
import type { LayerOptions, WriteOptions } from "../core/load/options.ts";
import type { Session } from "./commands/log.ts";
import { edit, refuseSecrets } from "./edit.ts";
import { logChecks, logSession } from "./log-entries.ts";
import type { EditResult } from "./result.ts";

/** Writes a session log. What was created, closed and superseded is worked out from the last commit. */
export async function log(request: Session & WriteOptions): Promise<EditResult & { log: string }> {
  await refuseSecrets(request.summary, request.agent, ...(request.used ?? []));
  return edit(request, "adds", async ({ draft, layer: { root }, now }) => ({
    log: await logSession(draft, request, (await loadHead(root, request))?.graph, now),
  }));
}

/** The layer as it was last committed. Nothing outside git. */
export async function loadHead(root: string, options: LayerOptions): Promise<OpenLayer | undefined> {
  const place = findPlace({ ...options, root }, "git");
  return place.repository && openSource(place, headSource(place.repository));
}

/** Writes `Verified:` and `Failed:` entries. `log` is null when the last record of each already says the same. */
export function recordLog(
  request: { summary: string; checks: { id: string; passed: boolean }[]; code: string } & WriteOptions,
): Promise<EditResult & { log: string | null }> {
  return edit(request, "adds", async ({ draft, now }) => ({
    log: (await logChecks(draft, request.checks, request.code, request.summary, now)) ?? null,
  }));
}
