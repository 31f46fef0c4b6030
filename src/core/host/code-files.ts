import { posix } from "node:path";
import type { CodeFile, CodeFiles, ProjectPaths } from "../model/code.ts";
import { MemlintError } from "../model/errors.ts";
import { isMemoryPath, MAX_FILE_BYTES } from "../model/layout.ts";
import { groupBy } from "../model/lists.ts";
import { type Content, type Disk, FAULTS, type Seen } from "../model/source.ts";
import { readDisk } from "./disk-source.ts";
import { git, tryGit } from "./git.ts";
import { readBlobs, type Tree } from "./git-source.ts";
import type { Repository } from "./repository.ts";
import { statsOf } from "./root.ts";
import { versionOf } from "./stamps.ts";

/**
 * The working tree. With a listing at hand it looks at each file that is asked for. Otherwise git lists them, and says which
 * still equal their blobs. A listing of everything serves all later questions.
 */
export function codeOnDisk(
  root: string,
  repository: Repository | undefined,
  logs: string[],
  seen: Seen[],
): CodeFiles & Pick<Disk, "usePaths"> {
  /** The blobs of files that a sparse checkout may keep off the disk. */
  const sparse = new Map<string, { blob: string }>();
  let known: ProjectPaths | undefined;
  let whole: Map<string, CodeFile> | undefined;

  const listAnew = (within: string[]): Map<string, CodeFile> => {
    const files = new Map<string, CodeFile>();
    const now = Date.now();
    const look = (path: string, isTracked: boolean): void => {
      const stats = statsOf(`${root}/${path}`);
      const version = stats && versionOf(stats, now);
      if (!stats?.isFile()) return void files.delete(path);
      files.set(path, { version, isTracked });
      seen.push([[path, version]]);
    };
    if (!known) seen.push(undefined);
    if (!repository) {
      for (const path of unignoredFiles(root)) look(path, true);
      return files;
    }
    if (known) {
      const isWithin = withinAny(within);
      for (const path of known.tracked) if (isWithin(path)) look(path, true);
      for (const path of known.untracked) if (isWithin(path)) look(path, false);
      if (within.some((folder) => folder === "" || isMemoryPath(`${folder}/`)))
        for (const path of logs) if (isWithin(path)) files.set(path, LOG);
      return files;
    }
    for (const row of rowsOf(repository, within)) {
      const tag = row[0];
      const tab = tag === "?" ? 1 : row.indexOf("\t");
      const path = row.slice(tab + 1 + repository.prefix.length);
      if (tag === "H" && row.startsWith(REGULAR, 2)) files.set(path, { version: row.slice(9, 25), isTracked: true });
      else if (tag !== "H") look(path, tag !== "?");
      if (tag === "S" && row.startsWith(REGULAR, 2) && !files.has(path)) {
        sparse.set(path, { blob: row.slice(9, tab - 2) });
        files.set(path, { version: row.slice(9, 25), isTracked: true });
      }
    }
    return files;
  };

  return {
    usePaths(paths) {
      known = paths;
    },
    list(within) {
      if (within.includes("")) {
        whole ??= listAnew([""]);
        return whole;
      }
      if (!whole) return listAnew(within);
      const isWithin = withinAny(within);
      const files = new Map<string, CodeFile>();
      whole.forEach((file, path) => {
        if (isWithin(path)) files.set(path, file);
      });
      return files;
    },
    *read(paths) {
      for (const path of paths) if (!sparse.has(path)) yield [path, readDisk(root, path) ?? { fault: FAULTS.dangling }];
      const hidden = paths.filter((path) => sparse.has(path));
      if (!repository || hidden.length === 0) return;
      // A partial clone would download them one by one, which is what the sparse checkout was set up to avoid.
      const held = heldBlobs(
        repository,
        hidden.map((path) => sparse.get(path)?.blob ?? ""),
      );
      const byPresence = groupBy(hidden, (path) => held.has(sparse.get(path)?.blob ?? ""));
      for (const path of byPresence.get(false) ?? []) yield [path, ABSENT];
      yield* readStored(repository, byPresence.get(true) ?? [], sparse);
    },
  };
}

/** No search reads a log, so all that matters is that it is there. */
const LOG: CodeFile = { version: undefined, isTracked: false };

function withinAny(folders: string[]): (path: string) => boolean {
  // A name with accents may be stored in another Unicode form than it was typed in.
  const wanted = new Set(folders.map((folder) => posix.normalize(`${folder}/`).slice(0, -1).normalize()));
  if (folders.includes("") || wanted.has(".")) return () => true;
  return (stored) => {
    const path = stored.normalize();
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1))
      if (wanted.has(path.slice(0, end))) return true;
    return wanted.has(path);
  };
}

/** A revision, or the index. */
export function codeInGit(repository: Repository, tree: Tree): CodeFiles {
  return {
    list(within) {
      const isWithin = withinAny(within);
      const files = new Map<string, CodeFile>();
      tree.forEach(({ mode, blob }, path) => {
        if (isWithin(path) && mode.startsWith(REGULAR) && !path.startsWith("../"))
          files.set(path, { version: blob.slice(0, 16), isTracked: true });
      });
      return files;
    },
    read: (paths) => readStored(repository, paths, tree),
  };
}

/** How the mode of a file starts, unless it is a link or a submodule. */
const REGULAR = "100";

/** git tries every pathspec on every file, so beyond a few it is quicker to list everything. */
const MOST_PATHSPECS = 16;

/**
 * A row is a tag, then for a tracked file its mode, blob and stage, then the path. `H` is a tracked file, which has a second
 * row if it differs from its blob. `S` may be off the disk, and `?` is untracked.
 */
function rowsOf({ top, prefix }: Repository, within: string[]): string[] {
  // A name with accents may be stored in another Unicode form than it was typed in.
  const isNarrow = within.length <= MOST_PATHSPECS && within.every((path) => /^[ -~]+$/.test(path));
  const paths = isNarrow ? within.map((path) => prefix + path) : [prefix || "."];
  const options = ["-z", "-v", "--stage", "--modified", "--others", "--exclude-standard"];
  return git(top, ["--literal-pathspecs", "ls-files", ...options, "--", ...paths])
    .split("\0")
    .slice(0, -1);
}

/** Outside a repository, only `git grep` applies `.gitignore`. It lists the files that lack what no line can hold. */
function unignoredFiles(root: string): string[] {
  const command = ["grep", "--no-index", "--exclude-standard", "--no-color", "-z", "-L", "-E", "-e", "\u0001^"];
  const { status, stdout, stderr } = tryGit(root, command);
  if (status > 1) throw new MemlintError(`git grep failed: ${stderr}`);
  return stdout.toString().split("\0").slice(0, -1);
}

/** Asking for sizes costs a process, which a commit of a few files is spared. */
const FEW = 16;

const ABSENT = { fault: "git does not have its content. Fetch it." };

/** Those of the blobs that git has at hand. Unlike `cat-file`, this asks no remote. */
function heldBlobs({ top }: Repository, blobs: string[]): Set<string> {
  const command = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  return new Set(git(top, command, { input: `${blobs.join("\n")}\n` }).split("\n"));
}

/** Reads files from git, a bounded number of bytes at a time. */
function* readStored(
  repository: Repository,
  paths: string[],
  blobs: ReadonlyMap<string, { blob: string }>,
): Generator<[string, Content]> {
  const idsOf = (some: string[]): string[] => some.map((path) => blobs.get(path)?.blob ?? "");
  const input = `${idsOf(paths).join("\n")}\n`;
  const sized = paths.length > FEW && tryGit(repository.top, ["cat-file", "--batch-check=%(objectsize)"], { input });
  const sizes = sized ? sized.stdout.toString().split("\n") : [];

  const batches: string[][] = [];
  let room = 0;
  for (const [at, path] of paths.entries()) {
    const size = Number(sizes[at]) || 1;
    if (size > MAX_FILE_BYTES) {
      yield [path, { fault: FAULTS.large }];
      continue;
    }
    if (size > room) {
      batches.push([]);
      room = MAX_FILE_BYTES;
    }
    room -= size;
    batches.at(-1)?.push(path);
  }
  for (const batch of batches) {
    let contents: Content[];
    try {
      contents = [...readBlobs(repository, idsOf(batch))];
    } catch {
      // git gives up at the first blob that a partial clone lacks and cannot fetch.
      const held = heldBlobs(repository, idsOf(batch));
      const read = readBlobs(
        repository,
        idsOf(batch).filter((id) => held.has(id)),
      );
      contents = idsOf(batch).map((id) => (held.has(id) ? read.next().value : ABSENT));
    }
    for (const [at, path] of batch.entries()) yield [path, contents[at] ?? ABSENT];
  }
}
