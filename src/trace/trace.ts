import { pathInRoot, readTags } from "../core/code/tags.ts";
import { openLayer } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { didYouMean } from "../core/model/suggest.ts";
import { listed } from "../core/model/words.ts";
import type { TraceResult } from "./model.ts";
import { traceFact, tracePath } from "./walk.ts";

/** What an item or a file serves, and what serves it. */
export async function trace(target: string, options: LayerOptions = {}): Promise<TraceResult> {
  const layer = await openLayer(options);
  const { graph, source } = layer;
  const fact = graph.named(target);
  if (fact) return traceFact(graph, fact, await readTags(layer));

  const path = pathInRoot(layer, target);
  if (path !== undefined && source.missing([path]).length === 0)
    return tracePath(graph, path, await readTags(layer, path));
  const containing = graph.present
    .filter(({ id, footer }) => footer && id.includes(target.toLowerCase()))
    .map(({ id }) => id);
  const hint = didYouMean(graph.suggest(target) ?? (listed(containing, 4).replace(" and ", " or ") || undefined));
  throw refusal(`${target} is neither an id nor a file.${hint || " `memlint recall WORDS` finds ids."}`);
}
