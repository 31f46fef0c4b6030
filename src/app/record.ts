import { logChecks, logSession } from "../edit/record.ts";
import { buildGraph } from "../graph/graph.ts";
import { headSource } from "../host/comparison.ts";
import type { EditResult, Session } from "../model/requests.ts";
import { edit, refuseSecrets } from "./edit.ts";
import { findPlace, saveCaches } from "./layer.ts";
import { loadLayer } from "./load.ts";
import type { WriteOptions } from "./options.ts";

/** Writes a session log. What was created, closed and superseded is worked out from the last commit. */
export async function log(request: Session & WriteOptions): Promise<EditResult & { log: string }> {
  await refuseSecrets(request.summary, request.agent, ...(request.used ?? []));
  return edit(request, "adds", async ({ draft, layer: { root, repository }, now }) => {
    const place = findPlace({ ...request, root }, "git");
    const head = repository && buildGraph(await loadLayer(headSource(repository), place.caches));
    saveCaches(place);
    return { log: await logSession(draft, request, head, now) };
  });
}

/** Writes `Verified:` and `Failed:` entries. `log` is null when the last record of each already says the same. */
export function recordLog(
  request: { summary: string; checks: { id: string; passed: boolean }[] } & WriteOptions,
): Promise<EditResult & { log: string | null }> {
  return edit(request, "adds", async ({ draft, now }) => ({
    log: (await logChecks(draft, request.checks, request.summary, now)) ?? null,
  }));
}
