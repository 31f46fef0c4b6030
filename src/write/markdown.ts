import { type CrossReferences, couldRefer, readCrossReferences, type Url } from "../core/parse/cross-references.ts";
import { indexText, type Text } from "../core/parse/text.ts";
import { parseMarkdown } from "./place.ts";
import type { Splice } from "./splice.ts";

const known = new WeakMap<string[], CrossReferences & { text: Text }>();

/** Parses once for each array of lines, which a draft keeps until the file changes. */
export function referencesIn(lines: string[]): CrossReferences & { text: Text } {
  const source = (): string => lines.join("\n");
  const found = known.get(lines) ?? { ...readCrossReferences(parseMarkdown(source())), text: indexText(source()) };
  known.set(lines, found);
  return found;
}

const defining = new WeakMap<string[], boolean>();

/** Whether some lines could hold a link, a definition or an anchor. If not, their file need not be parsed. */
export function mayRefer(lines: string[], { line, endLine }: { line: number; endLine: number }): boolean {
  const hasDefinitions = defining.get(lines) ?? lines.some((text) => text.includes("]:"));
  defining.set(lines, hasDefinitions);
  return couldRefer(lines.slice(line - 1, endLine).join("\n"), hasDefinitions);
}

/** Gives a link another target. Markdown takes a tag for text if an unquoted attribute holds a slash. */
export function retarget(file: string, text: Text, { start, end, isUnquoted }: Url, target: string): Splice {
  const written = isUnquoted && target.includes("/") ? `"${target}"` : target;
  return { file, start: text.point(start), end: text.point(end), text: written };
}

export function quoted(text: string, indent = ""): string {
  return text
    .split("\n")
    .map((line) => `${indent}>${line && ` ${line}`}`)
    .join("\n");
}
