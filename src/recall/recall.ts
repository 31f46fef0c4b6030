import { checkNames } from "../core/code/names/check.ts";
import { namersOf } from "../core/code/names/namers.ts";
import { pathInRoot, readTags } from "../core/code/tags.ts";
import { openMemory, saveCaches } from "../core/load/open-layer.ts";
import { loadPassages } from "../core/load/passages.ts";
import { SMOKE_TEST } from "../core/model/layout.ts";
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
    const isOutside = /^(?:\.\.|\/|$)/.test(path);
    near.push({
      path,
      tags: isOutside ? [] : await readTags(layer, path),
      namers: isOutside ? [] : await namersOf(layer, path),
    });
  }
  // The smoke test asks the very questions that memory has to answer without it.
  const notes = await loadPassages(layer, ({ path }) => path !== SMOKE_TEST);
  const { stale } = await checkNames(layer);
  saveCaches(layer);
  return select(layer.graph, rank(layer.graph, words.trim(), near, notes), limit, budget, stale);
}
