import { onCurrentCode } from "../../core/code/current.ts";
import { namingsOf } from "../../core/code/names/namers.ts";
import { readTags } from "../../core/code/tags.ts";
import { factAt, type Graph } from "../../core/graph/graph.ts";
import type { OpenLayer } from "../../core/load/open-layer.ts";
import type { Fact } from "../../core/model/fact.ts";
import type { Finding } from "../../core/model/finding.ts";
import { stateEntry } from "../../core/model/layer.ts";
import { groupBy } from "../../core/model/lists.ts";
import type { Tag } from "../../core/model/outside.ts";
import { inspectLayer } from "../../lint/lint.ts";
import { filesTouchedBy } from "../host/touched-files.ts";
import type { GraphNode } from "../model.ts";
import { graphView, tagNode } from "../view.ts";
import { itemsOf } from "./items.ts";
import type { PageData, ShownFinding } from "./model.ts";

/** `all` gives the archive and the logs their cards, and `mentioned` gives one to single facts. */
export async function pageOf(layer: OpenLayer, all = false, mentioned: string[] = []): Promise<PageData> {
  const { graph } = layer;
  const tags = await readTags(layer);
  const { findings } = await inspectLayer(layer);
  const factsAbout = factFinder(graph);
  const faulty = findings.flatMap(factsAbout);
  const view = graphView(onCurrentCode(layer), tags, all, [
    ...mentioned.flatMap((id) => graph.get(id) ?? []),
    ...faulty,
  ]);

  const wholeFiles = view.nodes.filter(({ kind }) => kind === "code" || kind === "log");
  const cardOfFile = new Map(wholeFiles.map(({ file, id }) => [file, id]));
  const placed = findings.flatMap((finding) => {
    const ids = new Set([...factsAbout(finding).map(({ id }) => id), cardOfFile.get(finding.file)]);
    if (ids.size > 1) ids.delete(undefined);
    return [...ids].map((id) => ({ id, finding }));
  });
  const byCard = groupBy(placed, ({ id }) => id);
  const findingsOn = (card: string | undefined): ShownFinding[] =>
    (byCard.get(card) ?? []).map(({ finding: { rule, severity, message, file, line } }) => ({
      rule,
      severity,
      message,
      file,
      line,
    }));

  const tagsByCard = tagsOfCards(layer, tags, view.nodes);
  const code = view.nodes.filter(({ kind }) => kind === "code").map(({ file }) => file);
  const named = groupBy(await namingsOf(layer, code), ({ name }) => factAt(graph, name));
  return {
    project: stateEntry(graph.layer, "project")?.value.replace(/ (?:\(|[—–-] ).*/, "") || "Project memory",
    graph: view,
    items: itemsOf({ graph, cards: view.nodes, tags, tagsByCard, named, findingsOn, all }),
    otherFindings: findingsOn(undefined),
  };
}

/** A finding is about the fact whose id it gives, and about the innermost fact that holds its line. */
function factFinder(graph: Graph): (finding: Finding) => Fact[] {
  const byLine = new Map<string, Fact>();
  // The longest first, so that a fact inside another takes its own lines over.
  for (const fact of graph.layer.facts.toSorted((a, b) => b.endLine - b.line - (a.endLine - a.line)))
    for (let line = fact.line; line <= fact.endLine; line++) byLine.set(`${fact.file}:${line}`, fact);
  return ({ id, file, line }) =>
    [graph.get(id ?? ""), byLine.get(`${file}:${line}`)].filter((fact) => fact !== undefined);
}

/** A commit has its trailers. A file has its own tags, and then the trailers of the commits that changed it. */
function tagsOfCards({ repository }: OpenLayer, tags: Tag[], cards: GraphNode[]): Map<string, Tag[]> {
  const byCard = groupBy(tags, (tag) => tagNode(tag).id);
  const hashes = tags.flatMap(({ commit }) => commit?.hash ?? []);
  if (!repository || hashes.length === 0 || !cards.some(({ kind }) => kind === "code")) return byCard;
  for (const [hash, files] of filesTouchedBy(repository, hashes))
    for (const file of files) byCard.get(file)?.push(...(byCard.get(hash) ?? []));
  return byCard;
}
