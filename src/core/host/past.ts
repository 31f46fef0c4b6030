import { MemlintError, messageOf } from "../model/errors.ts";
import { type GitResult, tryGit } from "./git.ts";

/** A file that differs between two states. A side has no blob where it has no such file. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

export interface PastCommit {
  hash: string;
  /** Empty for the first commit, and for the oldest that a shallow clone has. */
  parents: string[];
  /** In ISO 8601. */
  date: string;
  subject: string;
  changes: FileChange[];
}

/** What git knows of a project's history. Paths are from the root, and files outside it are left out. */
export interface Past {
  /** The commits that lead to `revisions`, newest first, as far back as any of `paths` exists: those that are no merges, or `onlyMerges`. */
  log(revisions: string[], limits: { paths?: string[]; since?: Date; onlyMerges?: boolean }): PastCommit[];
  /** How each revision differs from the one before it in the list, as `before` from `after`. */
  stepsBack(revisions: string[]): FileChange[][];
  /** How the working tree differs from the last commit, if there is one. A changed file's `after` names no blob. */
  uncommitted(): FileChange[] | undefined;
  /** The renames that git sees in each commit, from the old path to the new. */
  renamesIn(hashes: string[]): Map<string, string>[];
  /** The same between two states, given as arguments for `git diff`. */
  renamesBetween(states: string[]): Map<string, string>;
  /** The bytes of blobs. Those that are not there, or are larger than a `limit`, are left out. */
  contents(blobs: Iterable<string>, limit?: number): Iterable<[blob: string, bytes: Buffer]>;
  /** Absent before the first commit. */
  head(): { hash: string; isShallow: boolean } | undefined;
  /** Whether git is installed, and can read this repository. */
  works(): boolean;
  /** Whether something that was asked for is not in this clone. */
  isPartial(): boolean;
}

const RAW = ["--raw", "-z", "--no-abbrev", "--relative", "--ignore-submodules"];
const RENAMES = ["--find-renames", "--no-rename-empty", "-l5000", "--diff-filter=R"];
/** git tries every pathspec on every file, so beyond this many it is quicker to ask for everything. */
const MOST_PATHSPECS = 200;
const BATCH_BYTES = 16 * 1024 * 1024;
/** Asking for sizes first costs a process, which a few blobs are not worth. */
const FEW_BLOBS = 256;

/** A partial clone would fetch each old file on its own, for minutes. `mayFetch` allows that for the few of one change. */
export function pastOf(root: string, mayFetch = false): Past {
  let isPartial = false;
  let uncommitted: FileChange[] | undefined;
  // Into a pipe, git would otherwise write each commit on its own.
  const env = { ...process.env, GIT_FLUSH: "0", ...(!mayFetch && { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" }) };
  const run = (args: string[], lines?: string[]): Buffer => {
    const input = lines && `${lines.join("\n")}\n`;
    const { status, stdout, stderr } = tryGit(root, args, { env, input });
    if (status === 0) return stdout;
    if (!/promisor|unable to read|bad object|could not read/i.test(stderr))
      throw new MemlintError(`git ${args.find((arg) => !arg.startsWith("-"))} failed: ${stderr}`);
    isPartial = true;
    return stdout;
  };
  let ofHead: GitResult | undefined;
  const askForHead = (): GitResult => {
    try {
      ofHead ??= tryGit(root, ["rev-parse", "--is-shallow-repository", "--verify", "--quiet", "HEAD"]);
    } catch (error) {
      ofHead = { status: 128, stdout: Buffer.alloc(0), stderr: messageOf(error) };
    }
    return ofHead;
  };
  const head: Past["head"] = () => {
    const { status, stdout } = askForHead();
    const [isShallow, hash = ""] = stdout.toString().split("\n");
    return status === 0 ? { hash, isShallow: isShallow === "true" } : undefined;
  };
  /** One answer for each line of input. */
  const diffTrees = (options: string[], lines: string[]): Row[][] => {
    const output = lines.length > 0 ? run(["diff-tree", "--stdin", "--always", "-r", ...RAW, ...options], lines) : "";
    const sections = sectionsOf(output.toString());
    return lines.map((_, at) => sections[at]?.rows ?? []);
  };

  return {
    log(revisions, { paths, since, onlyMerges }) {
      const options = ["--no-renames", "--root", "--no-show-signature", "--no-follow", "--full-diff"];
      options.push(...(onlyMerges ? ["--merges", "--diff-merges=first-parent"] : ["--no-merges"]));
      if (since) options.push(`--max-age=${Math.max(0, Math.floor(since.getTime() / 1000))}`);
      const scope = paths && paths.length <= MOST_PATHSPECS ? paths : [];
      // Notes are often much younger than their project. This ends the walk where none of them exists yet.
      if (scope.length > 0) options.push("--remove-empty");
      const command = ["--literal-pathspecs", "log", "--format=%H%x1f%P%x1f%cI%x1f%s", ...RAW, ...options];
      return sectionsOf(run([...command, ...revisions, "--", ...scope]).toString()).map(({ title, rows }) => {
        const [hash = "", parents = "", date = "", subject = ""] = title.split("\x1f");
        return { hash, parents: parents.split(" ").filter(Boolean), date, subject, changes: rows };
      });
    },
    stepsBack: (revisions) =>
      diffTrees(
        ["--no-renames"],
        revisions.slice(1).map((older, at) => `${revisions[at]} ${older}`),
      ),
    uncommitted() {
      try {
        uncommitted ??= rowsOf(run(["diff-index", ...RAW, "--no-renames", "HEAD", "--"]));
        return uncommitted;
      } catch (error) {
        if (!head()) return undefined;
        throw error;
      }
    },
    renamesIn: (hashes) => diffTrees(RENAMES, hashes).map(renamesOf),
    renamesBetween: (states) =>
      renamesOf(rowsOf(run(["--no-optional-locks", "diff", ...RAW, ...RENAMES, ...states, "--"]))),
    *contents(blobs, limit = Infinity) {
      const all = [...new Set(blobs)];
      const sizes =
        all.length > FEW_BLOBS && limit < Infinity
          ? run(["cat-file", "--batch-check=%(objectsize)", "--buffer"], all).toString().split("\n")
          : [];
      for (const batch of batchesOf(all, sizes, limit)) {
        const output = run(["cat-file", "--batch", "--buffer"], batch);
        for (let [at, next] = [0, 0]; at < output.length; next++) {
          const start = output.indexOf(10, at) + 1;
          const size = Number(output.toString("latin1", at, start).split(" ")[2]);
          at = Number.isNaN(size) ? start : start + size + 1;
          if (Number.isNaN(size)) isPartial = true;
          else if (size <= limit) yield [batch[next] ?? "", output.subarray(start, start + size)];
        }
      }
    },
    head,
    works: () => askForHead().status <= 1,
    isPartial: () => isPartial,
  };
}

interface Row extends FileChange {
  renamedTo?: string;
}

/** Splits git's raw output at each field that is not a change, which is the title of a commit. */
function sectionsOf(output: string): { title: string; rows: Row[] }[] {
  const sections: { title: string; rows: Row[] }[] = [];
  const fields = output.split("\0");
  let rows: Row[] = [];
  for (let at = 0; at < fields.length - 1; at++) {
    const field = (fields[at] as string).trimStart();
    if (field[0] !== ":") {
      rows = [];
      sections.push({ title: field, rows });
      continue;
    }
    // `:100644 100755 BEFORE AFTER M`. A long history has so many that they are cut by position.
    const end = field.indexOf(" ", 15);
    const status = field[2 * end - 13];
    rows.push({
      path: fields[++at] as string,
      before: field[1] === "0" ? undefined : field.slice(15, end),
      after: field[8] === "0" ? undefined : field.slice(end + 1, 2 * end - 14),
      renamedTo: status === "R" ? fields[++at] : undefined,
    });
  }
  return sections;
}

/** The changes in the output of a diff, which has no title. */
function rowsOf(output: Buffer): Row[] {
  return sectionsOf(`\0${output}`)[0]?.rows ?? [];
}

function renamesOf(rows: Row[]): Map<string, string> {
  return new Map(rows.map(({ path, renamedTo = path }) => [path, renamedTo]));
}

/** Batches of a bounded size, so that a long history is never in memory all at once. */
function batchesOf(blobs: string[], sizes: string[], limit: number): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const [at, blob] of blobs.entries()) {
    const size = Number(sizes[at]) || 1;
    if (size > limit) continue;
    if (size > room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    room -= size;
    batches.at(-1)?.push(blob);
  }
  return batches;
}
