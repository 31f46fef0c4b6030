import { pathInRoot, readTags } from "../core/code/tags.ts";
import { openMemory } from "../core/load/open-layer.ts";
import type { RecallOptions } from "./command.ts";
import type { RecallResult } from "./model.ts";
import { rank } from "./rank.ts";
import { select } from "./select.ts";

/** The memory that matters for a task. */
export async function recall({
  words = "",
  paths = [],
  limit = Infinity,
  budget = 2000,
  ...options
}: RecallOptions = {}): Promise<RecallResult> {
  const layer = await openMemory(options);
  const near = [];
  for (const given of paths) {
    const path = pathInRoot(layer, given) ?? given;
    near.push({ path, tags: /^(?:\.\.|\/|$)/.test(path) ? [] : await readTags(layer, path) });
  }
  return select(layer.graph, rank(layer.graph, words.trim(), near), limit, budget);
}
