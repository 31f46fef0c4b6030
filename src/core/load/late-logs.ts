import { logsAddedSinceStamp } from "../host/merges.ts";
import { type Layer, stateEntry } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import { readStamp, sortKey } from "../model/log.ts";
import type { Place } from "./open-layer.ts";

/**
 * Marks the logs that are older than the last review but arrived after it. A review by hand does not list the logs that
 * it read, so git is asked. The answer holds until the stamp or the number of older logs changes.
 */
export function markLateLogs({ repository, caches }: Place, layer: Layer): void {
  const { through } = readStamp(stateEntry(layer, "last_review")?.value ?? "");
  if (!repository || !through) return;
  const count = countLeading(layer.logs, ({ name }) => sortKey(name) <= through);
  const last = layer.logs[count - 1];
  if (!last || (last.name === through && last.logsRead !== undefined)) return;

  const version = `${through} ${count}`;
  let [added] = caches.files.get<string[]>("late logs", version) ?? [];
  if (!added) {
    added = logsAddedSinceStamp(repository, through)?.filter((name) => sortKey(name) < through);
    if (added) caches.files.set("late logs", version, [added, ""]);
  }
  const late = new Set(added);
  if (late.size > 0) for (const log of layer.logs) if (late.has(log.name)) log.isLate = true;
}
