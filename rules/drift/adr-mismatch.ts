import type { Graph } from "../../src/core/graph/graph.ts";
import { reach } from "../../src/core/graph/reach.ts";
import { type Fact, isCurrent, isInForce, isSuperseded, nameOf } from "../../src/core/model/fact.ts";
import type { LayerFile } from "../../src/core/model/layer.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { type Position, within } from "../../src/core/model/position.ts";
import { type Citation, folderOf, isRecordFile, recordFinder, wasAdopted } from "../../src/core/model/records.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { listed } from "../../src/core/model/words.ts";
import { defineRule, type Report } from "../rule.ts";

export default defineRule({
  name: "adr-mismatch",
  severity: "warning",
  needs: ["facts"],
  needsPerson: "drift",
  *check({ graph }) {
    const records = graph.present.filter(({ kind }) => kind === "record");
    // Without any record here, a tag must mean one that is kept elsewhere.
    if (records.length === 0) return;
    yield* formalizingTheSuperseded(graph, records);
    yield* missingTargets(graph, records);
    yield* sharedNumbers(records.filter(isRecordFile));
    yield* readingAsLive(graph, records.filter(isRecordFile));
    const find = recordFinder(records);
    for (const file of graph.layer.files) if (file.citations) yield* restingOnThePast(graph, file, find);
  },
});

function isAccepted(record: Fact): boolean {
  return record.status === "accepted" && !isSuperseded(record);
}

function* formalizingTheSuperseded(graph: Graph, records: Fact[]): Iterable<Report> {
  for (const record of records.filter(isAccepted)) {
    for (const mention of record.formalizes ?? []) {
      const fact = graph.get(mention.id);
      if (!fact || !isSuperseded(fact)) continue;
      yield {
        at: within(record, mention),
        about: record,
        key: fact.id,
        message: `${record.id} is Accepted, but ${fact.id}, which it formalizes, is superseded. Retire the record, or name the successor.`,
        related: [{ at: fact, message: "superseded here" }],
      };
    }
  }
}

/** Those of one file fold into one finding. */
function* missingTargets(graph: Graph, records: Fact[]): Iterable<Report> {
  const tagged = graph.present.filter((fact) => fact.records && fact.place === "live" && isInForce(fact));
  const missing = [...records.filter(isAccepted), ...tagged].flatMap((from) =>
    ((from.kind === "record" ? from.formalizes : from.records) ?? [])
      .filter(({ id }) => !graph.get(id))
      .map((mention): { at: Position; from: Fact; id: string } => ({
        at: within(from, mention),
        from,
        id: mention.id,
      })),
  );
  for (const [first, ...others] of groupBy(missing, ({ at }) => at.file).values()) {
    if (!first) continue;
    const ids = [...new Set([first, ...others].map(({ id }) => id))];
    const message =
      first.from.kind === "record"
        ? `Accepted records formalize ${listed(ids)}, which no footer defines.${didYouMean(graph.suggest(first.id)) || " Correct the ids, or add the facts."}`
        : `Facts are tagged ${listed(ids)}, which the decision log lacks. Correct the tags, or add the records.`;
    yield {
      at: first.at,
      key: "missing",
      message,
      related: others.map(({ at, id }) => ({ at, message: `names ${id}` })),
    };
  }
}

/** A translation, such as `0007-title.fr.md`, is the same record. */
function* sharedNumbers(records: Fact[]): Iterable<Report> {
  const numbered = records.filter(({ number, file }) => number && !/\.[a-z]{2}(?:[-_][a-z]{2,4})?\.md$/i.test(file));
  for (const [first, ...others] of groupBy(numbered, ({ file, number }) => folderOf(file) + number).values()) {
    for (const record of first ? others : []) {
      yield {
        at: record,
        key: `number ${record.number}`,
        message: `${first?.file} has the same number, so ${record.number?.toUpperCase()} can mean either. Renumber one of them.`,
        related: [{ at: first as Fact, message: "the other record" }],
      };
    }
  }
}

function* readingAsLive(graph: Graph, records: Fact[]): Iterable<Report> {
  for (const record of records) {
    const [heir] = graph.successors(record);
    if (!heir || isSuperseded({ ...record, supersededBy: undefined })) continue;
    yield {
      at: record,
      about: record,
      key: heir.id,
      message: `${heir.id} supersedes ${record.id}, which does not say so. Set its status to "Superseded by ${heir.id.toUpperCase()}".`,
      related: [{ at: heir, message: "the later record" }],
    };
  }
}

/** A fact, or else a paragraph, that cites a retired or amended record and none of those that came after it. */
function* restingOnThePast(
  graph: Graph,
  { path, citations = [], facts = [] }: LayerFile,
  find: ReturnType<typeof recordFinder>,
): Iterable<Report> {
  const factAt = new Map<number, Fact>();
  for (const fact of facts.toSorted((a, b) => a.line - b.line))
    for (let line = fact.line; line <= fact.endLine; line++) factAt.set(line, fact);

  for (const [owner, own] of groupBy(citations, ({ line, block }) => factAt.get(line) ?? block)) {
    const fact = typeof owner === "object" ? owner : undefined;
    if (fact && !isCurrent(fact)) continue;
    const cited = new Set(own.flatMap((citation) => find(citation, path)));
    const reported = new Set<Fact>();
    for (const citation of own) {
      // A tag says that the fact rests on the record, whatever the words around it.
      if (citation.isAware && !tagAt(fact, citation)) continue;
      const changes = find(citation, path).map((record) => changeOf(graph, record));
      const [change] = changes;
      // Where two records share the number, the one that still holds may be meant.
      if (!change || changes.includes(undefined) || reported.has(change.record)) continue;
      if (change.later.some((record) => cited.has(record))) continue;
      reported.add(change.record);
      const tag = tagAt(fact, citation);
      yield {
        at: { file: path, line: citation.line, column: citation.column },
        about: fact,
        key: tag ?? change.record.id,
        message: `${fact ? nameOf(fact) : "This"} rests on ${change.record.id.toUpperCase()}, which ${change.what}`,
        related: [{ at: change.record, message: change.record.title }],
      };
    }
  }
}

function tagAt(fact: Fact | undefined, { line, column }: Citation): string | undefined {
  return fact?.records?.find((tag) => tag.line === line && tag.column === column)?.id;
}

/** What has happened to a record since it was accepted, if anything. */
function changeOf(graph: Graph, record: Fact): { record: Fact; later: Fact[]; what: string } | undefined {
  const named = (records: Fact[]): string => listed(records.map(({ id }) => id.toUpperCase()));
  const heirs = [...reach([record], (old) => graph.successors(old).filter(wasAdopted)).keys()].filter(
    (heir) => heir !== record,
  );
  if (heirs.length > 0) {
    const holding = heirs.filter((heir) => !isSuperseded(heir));
    const what = `is superseded by ${named(holding.length > 0 ? holding : heirs)}. Check that it still holds, and cite the later record.`;
    return { record, later: heirs, what };
  }
  if (isSuperseded(record)) {
    const what = `is ${record.status ?? "retired"}. Check that it still holds, and take the citation out.`;
    return { record, later: graph.successors(record), what };
  }
  const later = (record.amendedBy ?? []).flatMap((id) => graph.get(id) ?? []);
  const what = `is amended by ${named(later)}. Check that it still holds, and cite the amendment too.`;
  return later.length > 0 ? { record, later, what } : undefined;
}
