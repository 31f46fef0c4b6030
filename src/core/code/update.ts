import type { Answer, CodeFiles, Query } from "../model/code.ts";
import { type Glob, readGlob } from "../model/globs.ts";
import { countLeading, groupBy } from "../model/lists.ts";
import { FAULTS } from "../model/source.ts";
import { compare } from "../model/words.ts";
import { type Probe, probesOf, scanner, sourceText } from "./scan.ts";

export interface Listed {
  isTracked: boolean;
  /** It is a note, a record or a file of settings, rather than code. */
  isMemory: boolean;
  /** It changes whenever anything else about the file does. */
  stamp: string;
}

export interface Known extends Omit<Answer, "idleGlobs"> {
  /** For each glob, one file that it matches, or nothing. While that file is unchanged, the glob is not idle. */
  witnesses: string[];
  /** The same for all the globs together. */
  witness: string;
  /** For each pattern, text that every match holds. */
  needles?: string[];
}

export interface Asked {
  query: Query;
  known: Known | undefined;
}

/** The usual kinds of file that are too large to look into, and hold no text. */
const BINARY = [
  ["7z", "bz2", "gz", "jar", "tar", "tgz", "war", "whl", "xz", "zip", "zst"],
  ["a", "bin", "dll", "dmg", "dylib", "exe", "iso", "so", "wasm"],
  ["avi", "gif", "jpg", "mov", "mp3", "mp4", "pdf", "png", "psd", "tif", "tiff", "wav", "webm"],
  ["db", "gguf", "h5", "npy", "npz", "onnx", "parquet", "pkl", "pt", "safetensors", "sqlite"],
].flat();

/** Brings the known answers up to date with the files that changed since `stamps`, and works out the new ones. */
export async function updateAnswers(
  code: CodeFiles,
  files: Map<string, Listed>,
  stamps: Map<string, string>,
  asked: Map<string, Asked>,
): Promise<Record<string, Known>> {
  const isUnchanged = (path: string): boolean => files.has(path) && stamps.get(path) === files.get(path)?.stamp;
  const unreadBefore = new Set([...asked.values()].flatMap(({ known }) => known?.unread.map(({ file }) => file) ?? []));
  const isSettled = (path: string): boolean => isUnchanged(path) && !unreadBefore.has(path);
  const all = selector(files, () => true);
  const changed = selector(files, (path) => !isSettled(path));

  const witnessOf = (last: string | undefined, find: (some: Selector) => Iterable<string>): string => {
    if (last && isUnchanged(last)) return last;
    const [first = ""] = find(last === "" ? changed : all);
    return first;
  };

  const answers: Record<string, Known> = {};
  const open = new Map<Query, { answer: Known; scope: Set<string> }>();
  const probes: Probe[] = [];
  for (const [key, { query, known }] of asked) {
    const witnesses = query.globs.map((glob, at) => witnessOf(known?.witnesses[at], (some) => some.named(glob)));
    const witness = witnessOf(known?.witness, (some) => some.scopeOf({ ...query, untracked: true }));
    const answer: Known = {
      matches: known?.matches.filter(({ file }) => isSettled(file)) ?? [],
      unread: [],
      fault: known?.fault,
      isEmpty: witness === "",
      witnesses,
      witness,
      needles: known?.needles,
    };
    answers[key] = answer;
    const scope = (known ? changed : all).scopeOf(query);
    if (answer.fault || (known && scope.size === 0)) continue;
    const own = await probesOf(query, known?.needles);
    if ("fault" in own) answer.fault = own.fault;
    else {
      answer.needles = own.map(({ needle }) => needle);
      probes.push(...own);
      open.set(query, { answer, scope });
    }
  }

  const scan = scanner(probes);
  const scopes = new Set([...open.values()].map(({ scope }) => scope));
  for (const [file, content] of code.read([...new Set([...scopes].flatMap((scope) => [...scope]))])) {
    if (!("fault" in content)) {
      const applies = (query: Query): boolean => open.get(query)?.scope.has(file) === true;
      for (const [query, match] of await scan(file, sourceText(content) ?? "", applies)) {
        open.get(query)?.answer.matches.push(match);
      }
    } else if (
      content.fault !== FAULTS.large ||
      !BINARY.includes(file.slice(file.lastIndexOf(".") + 1).toLowerCase())
    ) {
      // A file that may be text and cannot be read leaves the answer incomplete.
      for (const { answer, scope } of open.values()) if (scope.has(file)) answer.unread.push({ file, ...content });
    }
  }
  for (const { answer } of open.values()) answer.matches.sort((a, b) => compare(a.file, b.file) || a.line - b.line);
  return answers;
}

interface Selector {
  /** The files that one glob names. */
  named(glob: string): string[];
  /** The files that a query applies to. Queries with the same globs get the same set. */
  scopeOf(query: Query): Set<string>;
}

/** Applies globs to some of the files. Each glob is tried once, and only on the files under its base. */
function selector(files: Map<string, Listed>, isWanted: (path: string) => boolean): Selector {
  let sorted: [name: string, path: string][] | undefined;
  const under = (base: string): string[] => {
    sorted ??= [...files.keys()]
      .filter(isWanted)
      .map((path): [string, string] => [path.normalize(), path])
      .sort(([a], [b]) => compare(a, b));
    const from = countLeading(sorted, ([name]) => name < base);
    const to = countLeading(sorted, ([name]) => name < base || name.startsWith(base));
    return sorted.slice(from, to).map(([, path]) => path);
  };

  const byGlob = new Map<string, string[]>();
  const named = (written: string): string[] => {
    if (!byGlob.has(written)) {
      const glob = readGlob(written);
      const paths = under(glob.base).filter((path) => !files.get(path)?.isMemory || meansMemory(glob, path));
      byGlob.set(written, paths.filter(glob.matches));
    }
    return byGlob.get(written) ?? [];
  };

  const scopes = new Map<string, Set<string>>();
  const scopeOf = ({ globs, untracked }: Query): Set<string> => {
    const key = JSON.stringify([globs, untracked]);
    if (!scopes.has(key)) {
      const bySign = groupBy(globs.map(readGlob), ({ negated }) => negated);
      const taken = (bySign.get(false) ?? []).flatMap(({ written }) => named(written));
      const kept = taken.filter((path) => !bySign.get(true)?.some(({ matches }) => matches(path)));
      scopes.set(key, new Set(kept.filter((path) => untracked || files.get(path)?.isTracked)));
    }
    return scopes.get(key) as Set<string>;
  };
  return { named, scopeOf };
}

/** Notes speak of the very things that claims forbid, so only a glob for Markdown or for that one file takes them in. */
function meansMemory({ written, base }: Glob, path: string): boolean {
  return base === path || /\.mdc?$/i.test(written);
}
