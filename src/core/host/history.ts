import { posix } from "node:path";
import { oneLine } from "../model/words.ts";
import { git, tryGit } from "./git.ts";
import { fromRoot } from "./git-source.ts";
import type { Repository } from "./repository.ts";

export interface Commit {
  hash: string;
  subject: string;
  /** The values of its `Serves:` lines. */
  serves: string[];
}

/**
 * git sees trailers only in the last paragraph, but a squash merge moves them up, and may indent them or list them.
 * As in a trailer, a line that is indented further continues the value.
 */
const servesLine = /^([ \t]*)(?:[*-] )?serves *[:：](.*(?:\n\1[ \t]+(?!serves *[:：])\S.*)*)/gim;

/** Commits with a `Serves:` line, newest first: those in `range`, or those that touched `path`. */
export function servingCommits({ top, prefix }: Repository, range = "HEAD", path?: string): Commit[] {
  const format = "--format=%H%x1f%s%x1f%B";
  const scope = path === undefined ? ["--"] : ["--", `:(literal)${posix.normalize(prefix + path)}`];
  const args = [
    "log",
    "-z",
    "--no-show-signature",
    "--basic-regexp",
    "-i",
    "--grep=^[[:space:]*-]*serves",
    format,
    "--ignore-missing",
    range,
    ...scope,
  ];
  return git(top, args)
    .split("\0")
    .map((record) => record.split("\x1f"))
    .map(([hash = "", subject = "", message = ""]) => ({
      hash: hash.slice(0, 10),
      subject,
      serves: [...message.matchAll(servesLine)].flatMap(([, , value = ""]) => oneLine(value) || []),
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
