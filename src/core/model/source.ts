import type { CodeFiles, ProjectPaths } from "./code.ts";
import { MAX_FILE_BYTES, roleOf } from "./layout.ts";
import type { Role } from "./roles.ts";

/** A file's bytes, or why they cannot be had and what to do about it. */
export type Content = Uint8Array | { fault: string };

export const FAULTS = {
  encoding: "it is not UTF-8. Save it as UTF-8.",
  large: `it is larger than ${MAX_FILE_BYTES / 1024 / 1024} MB. Split it.`,
  irregular: "it is not a regular file. Replace it with one.",
  outside: "it is a symbolic link that leaves the repository. Replace it with the file itself.",
  dangling: "it is missing, or a symbolic link that leads nowhere. Restore the file.",
};

/** One state of the project: the disk, git's index, a revision, or one of them with edits held in memory. */
export interface FileSource {
  /** Memory files and memlint's settings, each with a key that changes with its content, if it has a safe one. */
  files: Map<string, string | undefined>;
  roleOf(path: string): Role | undefined;
  /** Adds notes and records to `files`. For a symbolic link it adds the file that it leads to, so each is read once. */
  include(roles: Map<string, Role>): void;
  /** Every file of the project, if this is a state that git holds. */
  tracked?(): string[];
  read(paths: string[]): Iterable<[string, Content]>;
  /** Those of the paths that lie inside the repository and name no file or folder. One that starts with `/` leads from its top. */
  missing(paths: string[]): string[];
  code: CodeFiles;
  /** Present if this is the working tree. */
  disk?: Disk;
}

/** Paths, each with the version that it had when it was looked at. Nothing stands for an answer that rests on no known versions. */
export type Seen = [path: string, version: string | undefined][] | undefined;

export interface Disk {
  /** The folders of the layer, which were listed just now. */
  folders: Set<string>;
  /** All that is in those folders, except the logs. */
  entries: string[];
  /** It changes when a log comes or goes. Absent if that cannot be told. */
  logsVersion: string | undefined;
  /** All that has been looked at so far, besides `files`. */
  seen: Seen[];
  /** Hands `code` a listing that is known to hold, so that it need not ask git for one. */
  usePaths(paths: ProjectPaths): void;
}

/** The layer's own role for a file comes first, unless it would leave the file unread. */
export function roleAmong(included: Map<string, Role>, path: string, hasLayer: boolean): Role | undefined {
  const own = hasLayer ? roleOf(path) : undefined;
  return own === undefined || own === "prose" ? (included.get(path) ?? own) : own;
}

export function readOne(source: FileSource, path: string): Content {
  const [entry] = source.read([path]);
  return entry?.[1] ?? { fault: FAULTS.dangling };
}

/** `base` with some files replaced. A null text removes the file. */
export function overlay(base: FileSource, edits: ReadonlyMap<string, string | null>): FileSource {
  const files = new Map(base.files);
  for (const [path, text] of edits) {
    if (text === null) files.delete(path);
    else files.set(path, undefined);
  }
  return {
    ...base,
    files,
    *read(paths) {
      yield* base.read(paths.filter((path) => !edits.has(path)));
      for (const path of paths) if (edits.has(path)) yield [path, new TextEncoder().encode(edits.get(path) ?? "")];
    },
    missing: (paths) => [
      ...base.missing(paths.filter((path) => !edits.has(path))),
      ...paths.filter((path) => edits.get(path) === null),
    ],
  };
}

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of a file as it is stored, with any byte order mark. Nothing if it is not UTF-8. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    const text = UTF8.decode(bytes);
    // UTF-16 without a byte order mark is valid UTF-8, with a NUL after each ASCII letter.
    return text.slice(0, 8).includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The text that positions refer to: no byte order mark, and LF line ends. */
export function normalized(stored: string): string {
  const text = stored.startsWith("\uFEFF") ? stored.slice(1) : stored;
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
