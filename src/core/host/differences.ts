import { posix } from "node:path";
import { type Entry, fromRoot, type Tree } from "./git-source.ts";

/** The files that differ between a parent and the new state, by their path relative to the root. */
export type Differences = Map<string, { before?: Entry; after?: Entry }>;

/** The flags that make a git diff print what `parseDifferences` reads. */
export const RAW = ["--raw", "-z", "--no-renames", "--no-abbrev"];

export function parseDifferences(raw: string, prefix: string): Differences {
  const entry = (mode = "", blob = ""): Entry | undefined => (mode.startsWith("1") ? { mode, blob } : undefined);
  const differences: Differences = new Map();
  for (const [, oldMode, newMode, oldBlob, newBlob, name = ""] of raw.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g,
  ))
    differences.set(fromRoot(prefix, name), { before: entry(oldMode, oldBlob), after: entry(newMode, newBlob) });
  return differences;
}

/** The parent's tree is the new one with the differences undone, which saves listing it. */
export function undone(after: Tree, differences: Differences): Tree {
  const tree = new Map(after);
  for (const [path, { before }] of differences) {
    if (before) tree.set(path, before);
    else tree.delete(path);
  }
  return tree;
}

/** `known` with its part below the root replaced by how two trees differ. */
export function betweenTrees(before: Tree, after: Tree, known: Differences): Differences {
  const isOutside = (path: string): boolean => path.startsWith("../");
  const differences = new Map([...known].filter(([path]) => isOutside(path)));
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [before.get(path), after.get(path)];
    if (!isOutside(path) && old?.blob !== now?.blob) differences.set(path, { before: old, after: now });
  }
  return differences;
}

/**
 * The folder, relative to the root, of a `continuity.md` that only the given side has: where the layer came from, or
 * where it went. Of several, the one with the same content as `like` is taken.
 */
export function otherHome(differences: Differences, side: "before" | "after", like: Entry): string | undefined {
  const homes = [...differences].filter(
    ([path, sides]) => posix.basename(path) === "continuity.md" && sides[side] && !(sides.before && sides.after),
  );
  const [path] = homes.find(([, sides]) => sides[side]?.blob === like.blob) ?? homes[0] ?? [];
  return path && posix.dirname(path);
}
