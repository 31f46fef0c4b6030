import { posix } from "node:path";
import { git, tryGit } from "./git.ts";
import { fromRoot } from "./git-source.ts";
import type { Repository } from "./repository.ts";

export interface Commit {
  hash: string;
  subject: string;
  /** The values of its `Serves:` trailers. */
  serves: string[];
}

/** Commits with a `Serves:` trailer, newest first: those in `range`, or those that touched `path`. */
export function servingCommits({ top, prefix }: Repository, range = "HEAD", path?: string): Commit[] {
  const format = "--format=%H%x1f%s%x1f%(trailers:key=Serves,valueonly,unfold)";
  const scope = path === undefined ? ["--"] : ["--", `:(literal)${posix.normalize(prefix + path)}`];
  const args = [
    "log",
    "-z",
    "--no-show-signature",
    "--basic-regexp",
    "-i",
    "--grep=^serves *:",
    format,
    "--ignore-missing",
    range,
    ...scope,
  ];
  return git(top, args)
    .split("\0")
    .map((record) => record.split("\x1f"))
    .map(([hash = "", subject = "", values = ""]) => ({
      hash: hash.slice(0, 10),
      subject,
      serves: values.split("\n").filter(Boolean),
    }))
    .filter(({ serves }) => serves.length > 0);
}

/** The paths that commits after a moment touched, relative to the root. */
export function pathsTouchedSince({ top, prefix }: Repository, since: Date | undefined): string[] {
  const limit = since ? [`--since=${since.toISOString()}`] : ["--max-count=200"];
  const { stdout } = tryGit(top, [
    "log",
    "-z",
    "--no-show-signature",
    "--name-only",
    "--no-renames",
    "--format=",
    ...limit,
    "--",
    `:(literal)${prefix || "."}`,
  ]);
  return [...new Set(stdout.toString().split("\0").filter(Boolean))].map((path) => fromRoot(prefix, path));
}
