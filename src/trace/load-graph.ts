import { readTags } from "../core/code/tags.ts";
import { type OpenLayer, openLayer } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import { stateEntry } from "../core/model/layer.ts";
import type { GraphView, PageData } from "./model.ts";
import { graphView } from "./view.ts";

export interface GraphOptions extends LayerOptions {
  /** Add the archive and the logs. */
  all?: boolean;
}

/** The id graph as plain data. */
export async function loadGraph(options: GraphOptions = {}): Promise<GraphView> {
  return (await loadPage(options)).graph;
}

export async function loadPage(options: GraphOptions): Promise<PageData> {
  return pageOf(await openLayer(options), options.all);
}

export async function pageOf(layer: OpenLayer, all = false): Promise<PageData> {
  const { graph } = layer;
  const view = graphView(graph, await readTags(layer), all);
  const bare = new Map(graph.present.map((fact) => [fact.id, fact]));
  const texts = view.nodes.flatMap(({ id, kind }) => {
    const text = kind === "log" ? graph.logNamed(id)?.summary : (graph.get(id) ?? bare.get(id))?.text;
    return text ? [[id, text]] : [];
  });
  const project = stateEntry(graph.layer, "project")?.value.replace(/ (?:\(|[—–-] ).*/, "") || "Project memory";
  return { project, graph: view, texts: Object.fromEntries(texts) };
}
