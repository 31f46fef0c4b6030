import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { MemlintError } from "../model/errors.ts";
import { isAtOrBelow } from "../model/paths.ts";
import { tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { type Stamps, stampsOf } from "./stamps.ts";

export interface ProjectFiles {
  /** From the root. Ignored files and what is in a submodule are not among them. */
  paths: string[];
  /** While these hold, so does the list. */
  stamps: Stamps | undefined;
}

/** The files of the working tree, whether git tracks them yet or not. */
export async function listProject(root: string, repository: Repository | undefined): Promise<ProjectFiles> {
  const listed = repository && listWithGit(root, repository);
  return listed ?? { paths: await (await import("./walk.ts")).walk(root), stamps: undefined };
}

/** Nothing if git is not installed, or will not work in this repository. */
function listWithGit(root: string, { gitDir, top }: Repository): ProjectFiles | undefined {
  const since = Date.now();
  const listed = lsFiles(root, ["--cached", "--others", "--directory"]);
  if (!listed) return undefined;
  const untracked = listed.filter((path) => path.endsWith("/"));
  const inside = untracked.length > 0 ? (lsFiles(root, ["--others"]) ?? []) : [];
  const paths = [...new Set([...listed, ...inside])].filter((path) => !path.endsWith("/"));

  // A folder's time changes when a file comes or goes.
  const watched = new Set([".", join(gitDir, "index"), join(gitDir, "info", "exclude"), join(top, ".gitignore")]);
  for (const folder of untracked) for (const one of foldersFrom(root, folder.slice(0, -1), 2)) watched.add(one);
  for (const path of paths) {
    if (/(?:^|\/)\.(?:gitignore|adr-dir)$/.test(path)) watched.add(path);
    for (let folder = posix.dirname(path); !watched.has(folder); folder = posix.dirname(folder)) watched.add(folder);
  }
  return { paths, stamps: stampsOf(root, watched, since) };
}

function lsFiles(root: string, flags: string[]): string[] | undefined {
  return pathsFrom(root, ["ls-files", "-z", "--exclude-standard", ...flags]);
}

/** Those of the paths that git is told to ignore, whether they exist or not. */
export function ignoredAmong(root: string, paths: string[]): Set<string> {
  // A pattern that ends in a slash matches only what git knows to be a folder.
  const input = paths.map((path) => `./${path}\0./${path}/\0`).join("");
  const ignored = paths.length > 0 ? pathsFrom(root, ["check-ignore", "--no-index", "--stdin", "-z"], input) : [];
  return new Set(ignored?.map((path) => path.replace(/^\.\/|\/$/g, "")));
}

export function inSubmodules(root: string, paths: string[]): string[] {
  if (!existsSync(join(root, ".gitmodules"))) return [];
  const settings = pathsFrom(root, ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]) ?? [];
  const folders = settings.map((setting) => setting.slice(setting.indexOf("\n") + 1));
  return paths.filter((path) => folders.some((folder) => isAtOrBelow(path, folder)));
}

function pathsFrom(root: string, args: string[], input?: string): string[] | undefined {
  try {
    const { status, stdout } = tryGit(root, args, { input });
    return status === 0 ? stdout.toString().split("\0").filter(Boolean) : undefined;
  } catch (error) {
    if (error instanceof MemlintError) return undefined;
    throw error;
  }
}

/** git does not list empty folders inside an untracked one, and a note may be about to appear in them. */
function foldersFrom(root: string, folder: string, depth: number): string[] {
  let entries: Dirent[] = [];
  try {
    if (depth > 0) entries = readdirSync(join(root, folder), { withFileTypes: true });
  } catch {}
  const below = entries.filter((entry) => entry.isDirectory() && entry.name !== "node_modules");
  return [folder, ...below.flatMap(({ name }) => foldersFrom(root, `${folder}/${name}`, depth - 1))];
}
