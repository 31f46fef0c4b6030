import { readlinkSync } from "node:fs";
import { resolve } from "node:path";
import { isSourcePath } from "../model/layout.ts";
import { git } from "./git.ts";
import { fromRoot } from "./git-source.ts";
import { findRepository, type Repository } from "./repository.ts";
import { statsOf } from "./root.ts";

/**
 * Ties a `Verified` entry to the code that passed: every file of the working tree that git does not ignore, other
 * than those of the layer. Staging or committing a file does not change it.
 */
export function codeHash({ top, prefix }: Repository): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const [path, content] of [...contentsOf(top)].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (!isSourcePath(fromRoot(prefix, path))) hash.update(`${path}\0${content}\0`);
  }
  return hash.digest("hex").slice(0, 12);
}

/** Each file's mode and blob id, by path. Only files that differ from the index are read. */
function contentsOf(top: string): Map<string, string> {
  // In a git hook, these name the outer repository, and perhaps a partial index.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const list = (...flags: string[]): string[] =>
    git(top, ["ls-files", "-z", ...flags], { env })
      .split("\0")
      .slice(0, -1);
  const contents = new Map<string, string>();
  const unknown = new Set(list("--modified", "--others", "--exclude-standard"));
  for (const entry of list("--stage", "-v")) {
    const path = entry.slice(entry.indexOf("\t") + 1);
    const [mark, mode, id] = entry.split(" ", 3);
    // The index says nothing sure of a submodule, or of a file that git was told not to look at.
    if (mark === "H" && mode?.startsWith("100")) contents.set(path, `${mode} ${id}`);
    else unknown.add(path);
  }

  const files: [path: string, mode: string][] = [];
  for (const path of unknown) {
    contents.delete(path);
    const absolute = resolve(top, path);
    const stats = statsOf(absolute);
    if (stats?.isFile()) files.push([path, stats.mode & 0o100 ? "100755" : "100644"]);
    else if (stats?.isSymbolicLink()) contents.set(path, `link ${readlinkSync(absolute)}`);
    else if (stats && findRepository(absolute)?.top === absolute) {
      for (const [inner, content] of contentsOf(absolute)) contents.set(`${path.replace(/\/$/, "")}/${inner}`, content);
    }
  }
  const input = files.map(([path]) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`).join("");
  const ids = input
    ? git(top, ["-c", "core.safecrlf=false", "hash-object", "--stdin-paths"], { env, input }).split("\n")
    : [];
  for (const [index, [path, mode]] of files.entries()) contents.set(path, `${mode} ${ids[index]}`);
  return contents;
}
