import { posix } from "node:path";
import { factAt, type Graph } from "../../graph/graph.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import { loadPassages } from "../../load/passages.ts";
import { type Fact, isCurrent } from "../../model/fact.ts";
import { countLeading, groupBy } from "../../model/lists.ts";
import type { NameInFile } from "../../model/name.ts";
import { pathsIn } from "../../model/paths.ts";
import { checkNames, namesIn } from "./check.ts";
import { canDefine, readerOf } from "./definitions.ts";
import { pathIndex } from "./paths.ts";

/** A name in memory that stands for a file, or for a folder around it. */
export interface Naming {
  name: NameInFile;
  file: string;
  /** The file itself, or the folder. */
  named: string;
}

/** The names that lead to any of the files: by path, by the tail of one, by what a file defines, or by its former path. */
export async function namingsOf(layer: OpenLayer, files: string[]): Promise<Naming[]> {
  const names = namesIn(layer.graph);
  if (names.length === 0 || files.length === 0) return [];
  const { stale } = await checkNames(layer);
  const moved = new Map<NameInFile, NameInFile>(
    stale.flatMap((name) => (name.movedTo ? [[{ ...name, text: `/${name.movedTo}` }, name] as const] : [])),
  );
  const paths = [...names.filter(({ kind }) => kind === "path"), ...moved.keys()];
  const hitsOf = pathIndex(paths, files, (file) => file);
  const byPath = paths.flatMap((name) => {
    const hits = hitsOf(name).find(({ length }) => length > 0) ?? [];
    // `README.md` means the one that is right there, if there is one, and not every file of that name.
    const exact = hits.length > 0 ? exactPaths(layer, name) : [];
    return hits
      .filter(({ path, item }) => (path === item || path.includes("/")) && (exact.length === 0 || exact.includes(path)))
      .map(({ path, item }) => ({ name: moved.get(name) ?? name, file: item, named: path }));
  });
  return [
    ...byPath,
    ...byDefinition(
      layer,
      names.filter(({ kind }) => kind !== "path"),
      files,
    ),
  ];
}

function exactPaths({ source }: OpenLayer, { file, text }: NameInFile): string[] {
  const ways = [posix.join(posix.dirname(file), text), text.replace(/^\//, "")];
  const missing = source.missing(ways);
  return ways.filter((way) => !missing.includes(way));
}

function byDefinition({ source }: OpenLayer, names: NameInFile[], files: string[]): Naming[] {
  const byText = groupBy(names, ({ text }) => text);
  const reader = readerOf(names);
  const namings: Naming[] = [];
  for (const [file, content] of source.code.read(names.length > 0 ? files.filter(canDefine) : [])) {
    for (const defined of reader.defined(file, content))
      for (const name of byText.get(defined) ?? []) namings.push({ name, file, named: file });
  }
  return namings;
}

/**
 * The paths in a fact, as they are written. The index has those of all that speaks of the present. It leaves out the past,
 * whose names may be old, so a closed thread, a record or an archived fact is read here, when someone asks.
 */
export function pathsOfFact({ fileAt }: Graph, fact: Fact): string[] {
  if (fact.place !== "live" || !isCurrent(fact)) return pathsIn(fact.text);
  const names = fileAt(fact.file)?.names ?? [];
  const [from, to] = [fact.line, fact.endLine + 1].map((first) => countLeading(names, ({ line }) => line < first));
  return names
    .slice(from, to)
    .flatMap(({ kind, text }) => (kind === "path" ? text.replace(/^(?:\.{0,2}\/)+/, "") : []));
}

/** A fact, or a passage of a note, and one of its names. */
export interface Namer extends Naming {
  fact: Fact;
}

/** The facts and passages that name a path that a user gave, or what is in it. */
export async function namersOf(layer: OpenLayer, path: string): Promise<Namer[]> {
  const namings = await namingsOf(layer, filesAt(layer, path));
  const notes = new Set(namings.map(({ name }) => name.file));
  const passages = groupBy(await loadPassages(layer, (note) => notes.has(note.path)), ({ file }) => file);
  return namings.flatMap((naming) => {
    const { file, line } = naming.name;
    const own = passages.get(file) ?? [];
    const passage = own[countLeading(own, (one) => one.line <= line) - 1];
    const fact = factAt(layer.graph, naming.name) ?? (passage && line <= passage.endLine ? passage : undefined);
    return fact ? { ...naming, fact } : [];
  });
}

/** The files that a path given by a user covers. One that is not there yet stands for itself. */
function filesAt({ source }: OpenLayer, path: string): string[] {
  const files = source.missing([path]).length > 0 ? [] : [...source.code.list([path]).keys()];
  return files.length > 0 ? files : [path];
}
