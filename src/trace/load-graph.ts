import { onCurrentCode } from "../core/code/current.ts";
import { readTags } from "../core/code/tags.ts";
import { openMemory } from "../core/load/open-layer.ts";
import type { GraphOptions } from "./commands.ts";
import type { GraphView } from "./model.ts";
import { graphView } from "./view.ts";

/** The id graph as plain data. */
export async function loadGraph(options: GraphOptions = {}): Promise<GraphView> {
  const layer = await openMemory(options);
  return graphView(onCurrentCode(layer), await readTags(layer), options.all ?? false);
}
