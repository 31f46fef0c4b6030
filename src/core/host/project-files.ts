import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ProjectPaths } from "../model/code.ts";
import { MemlintError } from "../model/errors.ts";
import { roleOf, SESSIONS } from "../model/layout.ts";
import { groupBy } from "../model/lists.ts";
import { isAtOrBelow } from "../model/paths.ts";
import type { Disk } from "../model/source.ts";
import { textIn } from "./disk-source.ts";
import { tryGit } from "./git.ts";
import { commonDir, type Repository } from "./repository.ts";
import { type Stamps, stampsOf } from "./stamps.ts";

export interface ProjectFiles {
  /** From the root. Logs, ignored files and what is in a submodule are not among them. */
  paths: string[];
  /** The same paths, if it is quicker to look at each file than to ask git which have changed. */
  few?: ProjectPaths;
  /** While these hold, and the layer's folders have the same entries, so does the list. */
  stamps?: Stamps;
}

/** Node looks at about this many files in the time that git takes to start and do the same. */
const FEW = 3000;

/** The files of the working tree, whether git tracks them yet or not. */
export async function listProject(root: string, repository: Repository | undefined, disk: Disk): Promise<ProjectFiles> {
  return (
    (repository && listWithGit(root, repository, disk)) ?? {
      paths: await (await import("./walk.ts")).listWithoutGit(root),
    }
  );
}

/** Nothing if git is not installed, or will not work in this repository. */
function listWithGit(root: string, repository: Repository, disk: Disk): ProjectFiles | undefined {
  const since = Date.now();
  // Each row is a tag, a space and a path. `?` is untracked, and `S` may be off the disk.
  const listed = lsFiles(root, ["--cached", "--others", "--directory"]);
  if (!listed) return undefined;
  const newFolders = listed.filter((row) => row.endsWith("/")).map((row) => row.slice(2, -1));
  const inside = newFolders.length > 0 ? (lsFiles(root, ["--others"]) ?? []) : [];
  const hasLogs = disk.folders.has(SESSIONS);
  const rows = [...new Set([...listed, ...inside])].filter(
    (row) => !row.endsWith("/") && !(hasLogs && roleOf(row.slice(2)) === "log"),
  );
  const pathsOf = (some: string[]): string[] => some.map((row) => row.slice(2));
  const paths = pathsOf(rows);
  const byTracking = groupBy(rows, (row) => row[0] !== "?");
  const few =
    rows.length <= FEW && !listed.some((row) => row[0] === "S")
      ? { tracked: pathsOf(byTracking.get(true) ?? []), untracked: pathsOf(byTracking.get(false) ?? []) }
      : undefined;

  // A folder's time changes when a file comes or goes.
  const watched = new Set([".", ...listingSettings(repository)]);
  for (const path of paths) {
    if (/(?:^|\/)\.(?:gitignore|adr-dir)$/.test(path)) watched.add(path);
    for (
      let end = path.lastIndexOf("/");
      end > 0 && !watched.has(path.slice(0, end));
      end = path.lastIndexOf("/", end - 1)
    )
      watched.add(path.slice(0, end));
  }
  const below = foldersFrom(root, newFolders);
  if (!below) return { paths, few };
  for (const folder of below) watched.add(folder).add(`${folder}/.gitignore`);
  for (const folder of disk.folders) watched.delete(folder);
  return { paths, few, stamps: stampsOf(root, watched, since) };
}

/** The files outside the project that say which paths git tracks and which it ignores. */
function listingSettings({ gitDir, top, prefix }: Repository): string[] {
  const { HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_INDEX_FILE } = process.env;
  const home = HOME ?? USERPROFILE ?? "/";
  const own = resolve(XDG_CONFIG_HOME || join(home, ".config"), "git");
  const shared = commonDir(gitDir);
  const configs = [join(shared, "config"), join(own, "config"), resolve(GIT_CONFIG_GLOBAL || join(home, ".gitconfig"))];
  const excludes = configs.flatMap(
    (file) => /^\s*excludesfile\s*=\s*"?([^"\r\n]*[^"\s])/im.exec(textIn(top, file))?.[1] ?? [],
  );
  return [
    resolve(top, GIT_INDEX_FILE || join(gitDir, "index")),
    ...configs.filter((file) => file !== "/dev/null"),
    ...excludes.map((file) =>
      resolve(
        top,
        file.replace(/^~/, () => home),
      ),
    ),
    join(own, "ignore"),
    join(shared, "info", "exclude"),
    ...prefix.split("/").map((_, depth, parts) => join(top, ...parts.slice(0, depth), ".gitignore")),
  ];
}

function lsFiles(root: string, flags: string[]): string[] | undefined {
  return pathsFrom(root, ["ls-files", "-z", "-t", "--exclude-standard", ...flags]);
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

const MOST_NEW_FOLDERS = 500;

/** git does not list empty folders inside an untracked one, and a file may be about to appear in them. Nothing if there are too many. */
function foldersFrom(root: string, starts: string[]): string[] | undefined {
  const folders = [...starts];
  for (const folder of folders) {
    if (folders.length > MOST_NEW_FOLDERS) return undefined;
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true }))
        if (entry.isDirectory() && entry.name !== "node_modules" && entry.name !== ".git")
          folders.push(`${folder}/${entry.name}`);
    } catch {}
  }
  return folders;
}
