import { join } from "node:path";
import type { Step } from "./model.ts";

/** A file to make, or the new text of one that gains some lines. `file` is an absolute path. */
export interface Write {
  action: "create" | "extend";
  file: string;
  text: string;
  executable?: boolean;
  /** In place of `text`, for git's own configuration: the keys that git is to set in it. */
  config?: (readonly [key: string, value: string])[];
}

export interface Plan {
  writes: Write[];
  steps: Step[];
}

/** The files as they are, by absolute path. */
export interface Workspace {
  /** The folder that holds, or will hold, `memory/`. */
  root: string;
  /** The git root, or else `root`. */
  top: string;
  /** The way from `top` to `root`, without a final slash. Empty when they are the same. */
  folder: string;
  /** Also true of a broken link, whose name is taken. */
  exists(file: string): boolean;
  read(file: string): string | undefined;
  /** Whether a write to `file` stays in `base`, once links are followed. */
  staysIn(base: string, file: string): boolean;
  /** Whether `git add` would pass over this path from `top`. */
  isIgnored(path: string): boolean;
  template(name: string): string;
}

export function joined(plans: Plan[]): Plan {
  return { writes: plans.flatMap(({ writes }) => writes), steps: plans.flatMap(({ steps }) => steps) };
}

export function writing(write: Write): Plan {
  return { writes: [write], steps: [] };
}

export function asking(message: string, ...lines: string[]): Plan {
  return { writes: [], steps: [{ message, lines }] };
}

/** A text with more lines at its end, in its own line ends. */
export function appended(text: string, lines: string[]): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return text + (text === "" || text.endsWith("\n") ? "" : lineEnd) + lines.join(lineEnd) + lineEnd;
}

/** Adds a line to a file in the root, or makes the file, unless it has such a line. */
export function withLine(
  { root, exists, read, staysIn }: Workspace,
  name: string,
  present: RegExp,
  line: string,
): Plan {
  const file = join(root, name);
  if (!exists(file)) return writing({ action: "create", file, text: `${line}\n` });
  const text = read(file);
  if (text !== undefined && present.test(text)) return joined([]);
  if (text === undefined || !staysIn(root, file)) {
    return asking(`${name} is not a file inside this folder, so it was left alone. Add this line to it:`, line);
  }
  const startsParagraph = name !== ".gitattributes" && /\S[^\n]*\n?$/.test(text.slice(-200));
  return writing({ action: "extend", file, text: appended(text, startsParagraph ? ["", line] : [line]) });
}
