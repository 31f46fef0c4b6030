import { readTags } from "../core/code/tags.ts";
import { openLayer } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import type { GraphView } from "./model.ts";
import { graphView } from "./view.ts";

export interface GraphOptions extends LayerOptions {
  /** Add the archive and the logs. */
  all?: boolean;
}

/** The id graph as plain data. */
export async function loadGraph(options: GraphOptions = {}): Promise<GraphView> {
  const layer = await openLayer(options);
  return graphView(layer.graph, await readTags(layer), options.all ?? false);
}

export { pageOf } from "./page/load.ts";
