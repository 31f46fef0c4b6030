import type { Position } from "./position.ts";
import type { Content } from "./source.ts";

/** A file of the project. Links and submodules are not among them. */
export interface CodeFile {
  /** It changes with the content. Absent for a file that was written a moment ago, and could change again unseen. */
  version: string | undefined;
  isTracked: boolean;
}

/** All the files of one state of the project that git does not ignore, by their paths from the root. */
export interface CodeFiles {
  /** At least those in the given folders or files. The empty path is the root. */
  list(within: string[]): Map<string, CodeFile>;
  /** Takes only paths that `list` gave. */
  read(paths: string[]): Iterable<[string, Content]>;
}

/** The paths of a working tree, without its logs. */
export interface ProjectPaths {
  tracked: string[];
  untracked: string[];
}

/** What to look for in the code, line by line. */
export interface Query<Value = unknown> {
  kind: "text" | "expression";
  /** A line matches if any one of them does. */
  patterns: readonly string[];
  globs: string[];
  /** Also look at files that git does not track yet. */
  untracked?: boolean;
  /** The first match in each file is enough. */
  once?: boolean;
  /** What to keep of a line that matches, or nothing to pass over it. It is cached, so it must be plain data with no secret. */
  read?(line: string): Value | undefined | Promise<Value | undefined>;
}

export interface Match<Value = unknown> extends Position {
  value: Value;
}

export interface Answer<Value = unknown> {
  /** In order of path and line. */
  matches: Match<Value>[];
  /** The globs that match no file. Those that start with `!` are never among them. */
  idleGlobs: string[];
  /** The globs leave no file to search. */
  isEmpty: boolean;
  /** Files that the globs match and that could not be searched. */
  unread: { file: string; fault: string }[];
  /** Why the query cannot be answered at all. */
  fault?: string;
}
