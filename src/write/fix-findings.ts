import { MemlintError } from "../core/model/errors.ts";
import { overlay } from "../core/model/source.ts";
import { listed, plural } from "../core/model/words.ts";
import { inspectLayer } from "../lint/lint.ts";
import { requireSound } from "./check.ts";
import type { FixOptions } from "./commands/fix.ts";
import { editLayer } from "./edit.ts";
import { applyFixes } from "./fixes.ts";
import { repairMerges } from "./merge/repair.ts";
import type { EditResult } from "./result.ts";

/** Applies the safe fixes of the findings that a lint would report. */
export function fix(options: FixOptions): Promise<EditResult & { fixed: number }> {
  return editLayer(options, "repairs", async ({ draft, layer, date }) => {
    let { fixed, isFinished } = await repairMerges(draft, layer, options.rules);
    if (!isFinished) return { fixed };
    requireSound(draft.graph, "moves");
    // One repair can show the need for another: a fact that comes back may hold an older one, and change its tier.
    for (let round = 0; round < 3; round++) {
      const source = overlay(layer.source, new Map(draft.writes.map(({ path, after }) => [path, after])));
      const { findings } = await inspectLayer({ ...layer, source, graph: draft.graph }, options.rules);
      const fixes = findings.flatMap(({ fix }) => fix ?? []);
      const before = draft.graph;
      await applyFixes(draft, fixes, date);
      if (draft.graph === before) break;
      fixed += fixes.length;
    }
    return { fixed };
  });
}

/** Fixes ahead of a lint, and says what happened. A refusal stops nothing, since the findings show what is in the way. */
export async function fixBeforeLint(options: FixOptions): Promise<{ note?: string; isRefused?: true }> {
  try {
    const { fixed, files } = await fix(options);
    return files.length > 0 ? { note: `Fixed ${plural(fixed, "finding")} in ${listed(files, 3)}.` } : {};
  } catch (error) {
    if (!(error instanceof MemlintError) || error.exitCode !== 1) throw error;
    return { note: `Nothing was fixed. ${error.message}`, isRefused: true };
  }
}
