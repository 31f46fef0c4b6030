import type { MergedFile } from "./file.ts";
import { marked } from "./markers.ts";
import { CONFLICT, mapSides, type Sides } from "./sides.ts";
import { mergeParts, partsOf } from "./wording.ts";

const BETWEEN_LOGS = "\n\n<!-- Another clone wrote the log below under the same name. -->\n\n";

/** Two clones can choose one name in the same second. A merge driver writes one file, so that file keeps both logs. */
export function mergeLogs(sides: Sides<string>, markerSize: number): MergedFile {
  const texts = mapSides(sides, (text) => text.trimEnd());
  const { base, ours, theirs } = mapSides(texts, (text) => (text === "" ? [] : text.split(BETWEEN_LOGS)));
  if (base.every((log) => ours.includes(log) && theirs.includes(log))) {
    // Sorted, so that two clones that merge each other get the same file.
    const logs = [...new Set([...ours, ...theirs])].sort();
    const whole = logs.filter((log, at) => !logs[at + 1]?.startsWith(`${log}\n`));
    return { text: `${whole.join(BETWEEN_LOGS)}\n`, conflicts: 0 };
  }
  const parts = mergeParts(mapSides(texts, partsOf));
  return parts === CONFLICT
    ? { text: `${marked(texts.ours, texts.theirs, markerSize)}\n`, conflicts: 1 }
    : { text: `${parts.join("\n")}\n`, conflicts: 0 };
}
