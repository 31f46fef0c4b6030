import { type Fact, isSuperseded } from "./fact.ts";
import { groupBy } from "./lists.ts";
import type { Point } from "./position.ts";

/** How a text names a decision record: by a link to its file, or by its number. */
export interface RecordName {
  path?: string;
  /** In the form of an id, such as `adr-0007`. */
  number?: string;
}

/** A record that a note or a fact names. */
export interface Citation extends RecordName, Point {
  /** The first line of its paragraph, list item or table row. */
  block: number;
  /** The words around it say that something was retired, so they tell the past. */
  isAware?: true;
}

/** What a record says of another, as in "Supersedes ADR 0007". */
export interface RecordRelation extends RecordName {
  kind: "supersedes" | "superseded-by" | "amends" | "amended-by";
}

/** `ADR 19`, `ADR-019` and `0019-title.md` are all `adr-0019`. */
export function recordId(digits: string): string {
  return `adr-${digits.replace(/^0+/, "").padStart(4, "0")}`;
}

/** One spelling for all the ways to write a record's id. */
export function recordKey(id: string): string {
  return /^adr-\d+$/i.test(id) ? recordId(id.slice("adr-".length)) : id.toLowerCase();
}

/** It has a file to itself, in a folder of records. */
export function isRecordFile({ kind, owner }: Fact): boolean {
  return kind === "record" && owner === "file";
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The name of its file as an id: `adr-0007-keep-it-pure`. */
export function longRecordId(path: string): string {
  const words = path
    .slice(folderOf(path).length)
    .normalize()
    .toLowerCase()
    .replace(/^adr(?![a-z])|\.md$/g, "")
    .split(/[\0-/:-`{-\x7f]+/);
  return ["adr", ...words.filter(Boolean)].join("-");
}

/** Gives the records that a name in the file `from` can mean. Of several with its number, those in the nearest folder. */
export function recordFinder(records: Fact[]): (name: RecordName, from: string) => Fact[] {
  const byPath = groupBy(records.filter(isRecordFile), ({ file }) => file);
  const byNumber = groupBy(records, ({ number }) => number && recordKey(number));
  return ({ path, number }, from) => {
    const linked = path === undefined ? undefined : byPath.get(path);
    const numbered = (number && byNumber.get(number)) || [];
    if (linked || numbered.length < 2) return linked ?? numbered;
    const shared = numbered.map(({ file }) => sharedFolders(file, from));
    // Seen from the root, a folder of the whole project is nearer than that of one package.
    const nearness = numbered.map(({ file }, at) => (shared[at] ?? 0) * 100 - file.split("/").length);
    const best = Math.max(...nearness);
    return numbered.filter((_, at) => nearness[at] === best);
  };
}

function sharedFolders(a: string, b: string): number {
  const [ours, theirs] = [folderOf(a).split("/"), folderOf(b).split("/")];
  return ours.findIndex((part, at) => part === "" || part !== theirs[at]);
}

/** What a record that is only proposed, or was turned down, says of others has no effect. */
export function wasAdopted({ status = "accepted" }: Fact): boolean {
  return !["proposed", "rejected", "withdrawn"].includes(status);
}

/**
 * Settles what no single file knows. Each record of a folder gets an id that nothing else has,
 * and both sides of every supersession and amendment that either side states.
 */
export function linkRecords(facts: Fact[]): Fact[] {
  if (!facts.some(isRecordFile)) return facts;
  const others = facts.filter((fact) => !isRecordFile(fact));
  const taken = new Set(others.flatMap(({ id, number }) => [recordKey(id), number && recordKey(number)]));
  const depthOf = ({ file }: Fact): number => file.split("/").length;
  const records = facts
    .filter(isRecordFile)
    .sort((a, b) => depthOf(a) - depthOf(b))
    .map((record): Fact => {
      let id = taken.has(record.id) ? longRecordId(record.file) : record.id;
      for (let count = 2; taken.has(id); count++) id = `${longRecordId(record.file)}-${count}`;
      taken.add(id);
      return { ...record, id };
    });

  const find = recordFinder(records);
  const supersessions: [old: Fact, heir: Fact][] = [];
  for (const record of records) {
    for (const relation of record.relations ?? []) {
      const [other, ...more] = find(relation, record.file).filter((found) => found !== record);
      const isOwnFate = relation.kind.endsWith("-by");
      if (!other || more.length > 0 || !(isOwnFate || wasAdopted(record))) continue;
      const [old, later] = isOwnFate ? [record, other] : [other, record];
      if (relation.kind.startsWith("amend")) old.amendedBy = added(old.amendedBy, later.id);
      else supersessions.push([old, later]);
    }
  }

  // Where records supersede each other in a ring, the word for the later file wins.
  const byId = new Map(records.map((record) => [record.id, record]));
  const isBackward = ([old, heir]: [Fact, Fact]): boolean => heir.file < old.file;
  for (const pair of supersessions.sort((a, b) => Number(isBackward(a)) - Number(isBackward(b)))) {
    const [old, heir] = pair;
    if (isBackward(pair) && leadsTo(heir, old, byId)) continue;
    // A record that is still in force by its own word, and says that it was amended, is not retired by the other's.
    if (
      !isSuperseded(old) &&
      old.relations?.some((own) => own.kind === "amended-by" && find(own, old.file)[0] === heir)
    )
      continue;
    old.supersededBy = added(old.supersededBy, heir.id);
    heir.supersedes = added(heir.supersedes, old.id);
  }
  return [...others, ...records];
}

function added(ids: string[] | undefined, id: string): string[] {
  return [...new Set(ids).add(id)];
}

function leadsTo(from: Fact, to: Fact, byId: Map<string, Fact>): boolean {
  const reached = new Set([from.id]);
  for (const id of reached) for (const next of byId.get(id)?.supersededBy ?? []) reached.add(next);
  return reached.has(to.id);
}
