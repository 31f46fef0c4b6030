import { resolve } from "node:path";
import { traceFact, tracePath } from "../graph/trace.ts";
import { graphView } from "../graph/view.ts";
import { servingCommits } from "../host/history.ts";
import { pathWithin, realPath } from "../host/root.ts";
import { refusal } from "../model/errors.ts";
import { normalId } from "../model/id.ts";
import { stateEntry } from "../model/layer.ts";
import type { Tag } from "../model/outside.ts";
import { isAtOrBelow } from "../model/paths.ts";
import { didYouMean } from "../model/suggest.ts";
import type { GraphView, PageData, TraceResult } from "../model/view.ts";
import { listed } from "../model/words.ts";
import { readConfig } from "./config.ts";
import { type OpenLayer, openLayer } from "./layer.ts";
import type { LayerOptions } from "./options.ts";

export async function readCodeTags({ root, source, caches }: OpenLayer): Promise<Tag[]> {
  const { code = [] } = await readConfig(root, { source, cache: caches.files });
  return code.length > 0 ? (await import("./code.ts")).codeTags(source, code) : [];
}

/** The code tags and commit trailers of the project, or of one path in it. */
export async function readTags(layer: OpenLayer, path?: string): Promise<Tag[]> {
  const code = (await readCodeTags(layer)).filter(({ file }) => path === undefined || isAtOrBelow(file, path));
  const commits = layer.repository ? servingCommits(layer.repository, "HEAD", path) : [];
  if (commits.length === 0) return code;
  const [{ commitTags }, { findSensitive }] = await Promise.all([import("./code.ts"), import("../secrets/scan.ts")]);
  const subjects = (await findSensitive(commits.map(({ subject }) => subject).join("\n"))).masked.split("\n");
  return [...code, ...commitTags(commits.map((commit, at) => ({ ...commit, subject: subjects[at] ?? "" })))];
}

/** A path that a user gave is taken from the current folder, else from the root. */
export function pathInRoot({ root, source }: OpenLayer, given: string): string | undefined {
  const paths = [resolve(given), resolve(root, given)].flatMap((path) => pathWithin(root, realPath(path)) || []);
  return paths.find((path) => source.missing([path]).length === 0) ?? paths[0];
}

/** What an item or a file serves, and what serves it. */
export async function trace(target: string, options: LayerOptions = {}): Promise<TraceResult> {
  const layer = await openLayer(options);
  const { graph, source } = layer;
  const fact = graph.get(normalId(target)) ?? graph.present.find(({ id }) => id === target);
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
