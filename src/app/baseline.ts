import { runRules } from "../engine/run.ts";
import { writeAll } from "../host/writes.ts";
import { BASELINE } from "../model/layout.ts";
import { readOne } from "../model/source.ts";
import { compare } from "../model/words.ts";
import { readConfig } from "./config.ts";
import { openLayer } from "./layer.ts";
import { canBeAccepted } from "./lint.ts";
import type { LayerOptions } from "./options.ts";
import { gatherOutside } from "./outside.ts";

/** Accepts today's findings in place of any earlier baseline, and says how many they are. */
export async function writeBaseline(options: LayerOptions): Promise<number> {
  const { root, source, graph } = await openLayer(options);
  const config = await readConfig(root);
  const findings = runRules({ graph, outside: await gatherOutside(source, graph, config) }, config).filter(
    canBeAccepted,
  );
  const old = readOne(source, BASELINE);
  const before = "fault" in old ? null : Buffer.from(old).toString();
  writeAll(root, [{ path: BASELINE, before, after: baselineText(findings.map(({ identity }) => identity)) }]);
  return findings.length;
}

/** Sorted and one to a line, so that it merges well. */
function baselineText(identities: string[]): string {
  return `${JSON.stringify({ version: 1, accepted: identities.toSorted(compare) }, null, 2)}\n`;
}
