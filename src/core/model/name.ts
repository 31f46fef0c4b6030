import type { Point } from "./position.ts";

/** Something in the code that a text may be naming. Only the project and its history can say whether it does. */
export interface Name extends Point {
  kind: "path" | "symbol" | "script";
  /** A path, a word, `Type.member`, or a script after its runner, as in `make build`. */
  text: string;
  /** What stands at the place, where that is not `text`. */
  written?: string;
  /**
   * `link` is the target of a link or an import, and `label` repeats it in the link's text. `glob` belongs to a claim.
   * `tree` is an entry of a drawn tree. `word` stands where a space would end it. Others are whole code spans.
   */
  form?: "link" | "label" | "glob" | "tree" | "word";
}

export interface NameInFile extends Name {
  file: string;
}

/** A name that was there when its line was written, and is gone now. */
export interface StaleName extends NameInFile {
  /** The path that it stood for, or the file that defined it. */
  was: string;
  /** `change` is one that is not committed, or is being judged. Absent if only a merge can have removed it. */
  removedBy?: { hash: string; date: string; subject: string } | "change";
  /** Where git says that the path went. */
  movedTo?: string;
  /** What to write in its place. */
  replacement?: string;
}

/** Why some names could be proved neither right nor wrong. */
export type MissingHistory = "shallow" | "partial" | "no-git";

export interface NameCheck {
  stale: StaleName[];
  missingHistory?: MissingHistory;
}

export function writtenOf({ written, text }: Name): string {
  return written ?? text;
}

/** `Type.member` gives both words, and any other symbol its one. */
export function wordsOf({ text }: Pick<Name, "text">): string[] {
  return text.split(".");
}

const PAST_WORDS = [
  "archive",
  "archived",
  "changelog",
  "changes",
  "diary",
  "history",
  "journal",
  "progress",
  "sessions",
];
const DATE = /(?:19|20)\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d/;

/** A journal, a changelog or a dated file says what once was, so the names in it are not expected to last. */
export function tellsThePast(path: string): boolean {
  const parts = path
    .replace(/\.\w+$/, "")
    .toLowerCase()
    .split("/");
  // Only what lies inside a folder of notes says so: `history/AGENTS.md` is about code that deals with history.
  const inside = parts.slice(parts.findLastIndex((part) => /^(?:\.|memory)/.test(part)));
  return inside.some((part) => DATE.test(part) || PAST_WORDS.includes(part) || /(?:^|[-_])changelog$/.test(part));
}
