import { writeAll } from "../core/host/writes.ts";
import { openMemory } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import { BASELINE } from "../core/model/layout.ts";
import { readOne } from "../core/model/source.ts";
import { compare } from "../core/model/words.ts";
import { canBeAccepted } from "./accepted.ts";
import { diagnose } from "./lint.ts";

/** Accepts today's findings in place of any earlier baseline, and says how many they are. */
export async function writeBaseline(options: LayerOptions): Promise<number> {
  const layer = await openMemory(options);
  const { root, source } = layer;
  const findings = (await diagnose(layer)).findings.filter(canBeAccepted);
  const old = readOne(source, BASELINE);
  const before = "fault" in old ? null : Buffer.from(old).toString();
  writeAll(root, [{ path: BASELINE, before, after: baselineText(findings.map(({ identity }) => identity)) }]);
  return findings.length;
}

/** Sorted and one to a line, so that it merges well. */
function baselineText(identities: string[]): string {
  return `${JSON.stringify({ version: 1, accepted: identities.toSorted(compare) }, null, 2)}\n`;
}
