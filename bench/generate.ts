import { documents } from "./layer/documents.ts";
import { archive, continuity } from "./layer/facts.ts";
import { planHistory, type Size, windows } from "./layer/history.ts";
import { logs } from "./layer/logs.ts";
import { seeded } from "./layer/random.ts";

export interface LayerOptions extends Size {
  seed: number;
}

/** 1 is about 1.2 MB. Only the logs and the archive grow with age: a team keeps its live facts few. */
export function sizeAt(scale: number): Size {
  return { logs: 250 * scale, live: 65, archived: 100 * scale };
}

/** A valid layer that is due for a review, as text by path. The same options give the same bytes. */
export function generateLayer({ seed, ...size }: LayerOptions): Record<string, string> {
  const leastLogs = size.archived > 0 ? windows.archive + 2 : 1;
  if (size.logs < leastLogs) throw new RangeError(`This layer needs at least ${leastLogs} logs.`);
  const random = seeded(seed);
  const history = planHistory(random, size);
  return {
    "memory/continuity.md": continuity(random, history),
    ...documents(random, history),
    ...archive(random, history),
    ...logs(random, history),
  };
}
