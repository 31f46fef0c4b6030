import { posix } from "node:path";
import type { NameInFile } from "../../model/name.ts";

/** A file, or a folder above it, that a name stands for. */
export interface Hit<Item> {
  path: string;
  item: Item;
}

/**
 * Looks names up among the paths of some items. A name stands for a path if it leads there from its file,
 * from the root, or is the tail of it. Only paths that end as one of `names` does are indexed.
 */
export function pathIndex<Item>(
  names: NameInFile[],
  items: Iterable<Item>,
  pathOf: (item: Item) => string,
): (name: NameInFile) => Hit<Item>[][] {
  const ways = new Map(names.map((name) => [name, waysOf(name)]));
  const wanted = new Set([...ways.values()].flat());
  const lastParts = new Set([...wanted].map((way) => way.slice(way.lastIndexOf("/") + 1)));
  const hits = new Map([...wanted].map((way): [string, Hit<Item>[]] => [way, []]));
  const lists = new Map<string, Hit<Item>[][]>();
  const listsFor = (parts: string[]): Hit<Item>[][] =>
    [`/${parts.join("/")}`, ...parts.map((_, first) => parts.slice(first).join("/"))].flatMap((way) => {
      const list = hits.get(way);
      return list ? [list] : [];
    });
  /** Whether any part of a folder's path ends a name. Most files are passed over by that and their own name. */
  const isNamed = new Map<string, boolean>();
  for (const item of names.length > 0 ? items : []) {
    const path = pathOf(item);
    const isAscii = !/[^ -~]/.test(path);
    const cut = path.lastIndexOf("/") + 1;
    const folder = path.slice(0, cut);
    if (!isNamed.has(folder))
      isNamed.set(
        folder,
        folder.split("/").some((part) => lastParts.has(part)),
      );
    if (isAscii && !isNamed.get(folder) && !lastParts.has(path.slice(cut))) continue;
    const stored = path.split("/");
    const parts = isAscii ? stored : path.normalize().split("/");
    for (let last = 0; last < parts.length; last++) {
      if (!lastParts.has(parts[last] ?? "")) continue;
      const named = stored.slice(0, last + 1).join("/");
      // Each file in a folder would otherwise work out the folder's tails anew.
      if (!lists.has(named)) lists.set(named, listsFor(parts.slice(0, last + 1)));
      for (const list of lists.get(named) ?? []) list.push({ path: named, item });
    }
  }
  return (name) => (ways.get(name) ?? []).map((way) => hits.get(way) ?? []);
}

/** The readings of a name, the most literal first. One that starts with a slash is a whole path, and another a tail. */
function waysOf({ file, text, form }: NameInFile): string[] {
  const path = text.normalize();
  if (path.startsWith("/")) return [path];
  const joined = `/${file.slice(0, file.lastIndexOf("/") + 1).normalize()}${path}`;
  const fromFile = /\/\.{0,2}(?:\/|$)/.test(joined) ? `/${posix.normalize(joined.slice(1))}` : joined;
  if (path.startsWith("../")) return [fromFile];
  if (form === "glob") return [`/${path}`];
  return form === "link" && !file.includes(".cursor/") ? [fromFile, `/${path}`] : [fromFile, `/${path}`, path];
}

/** How to write `to` where the name stood for `from`, in the same manner. Nothing if its place cannot hold that. */
export function rewritten(name: NameInFile, from: string, to: string): string | undefined {
  const { file, text, form, written = text } = name;
  const folder = posix.dirname(file);
  const isFromFile = text !== from && posix.join(folder, text) === from;
  const start = from.slice(0, from.length - written.length);
  if (form === "tree") return posix.dirname(from) === posix.dirname(to) ? spaceless(to.slice(start.length)) : undefined;

  let path = to;
  if (text.startsWith("/")) path = `/${to}`;
  else if (isFromFile && (form === "link" || text.startsWith("../") || to.startsWith(`${folder}/`)))
    path = posix.relative(`/${folder}`, `/${to}`);
  else if (form !== "link" && to.startsWith(start)) path = to.slice(start.length);
  if (form === "link") return (written.startsWith("./") ? "./" : "") + path.replace(/[%\s()<>#?]/g, percentEscape);
  return form === "word" || form === "label" ? spaceless(path) : path.includes("`") ? undefined : path;
}

function spaceless(path: string): string | undefined {
  return /[\s`'"()<>;|&$]/.test(path) ? undefined : path;
}

function percentEscape(character: string): string {
  return [...Buffer.from(character)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
}

/**
 * Whether the path lies in the package whose own note gives the name. Packages repeat paths such as `src/index.ts`,
 * so there a file of another package does not stand in for the one that was meant. Any path suits other notes.
 */
export function isInOwnPackage({ file, text }: NameInFile, path: string): boolean {
  const folder = text.includes("/") ? /^([^.].*\/)(?:AGENTS|CLAUDE|GEMINI)\.md$/.exec(file)?.[1] : undefined;
  return folder === undefined || path.startsWith(folder);
}

/** The names that lead to none of the paths. A symbol or a script that has a witness in the code is resolved too. */
export function unresolvedAmong(
  names: NameInFile[],
  files: { has(path: string): boolean; keys(): Iterable<string> },
  witnesses: Map<string, string>,
): NameInFile[] {
  // Most paths are given from the root.
  const open = names.filter(({ kind, text }) => !(kind === "path" ? files : witnesses).has(text));
  const hitsOf = pathIndex(
    open.filter(({ kind }) => kind === "path"),
    files.keys(),
    (path) => path,
  );
  const leadsSomewhere = (name: NameInFile): boolean => {
    const [fromFile = [], fromRoot = [], tails = []] = hitsOf(name);
    return fromFile.length > 0 || fromRoot.length > 0 || tails.some(({ path }) => isInOwnPackage(name, path));
  };
  return open.filter((name) => name.kind !== "path" || !leadsSomewhere(name));
}
