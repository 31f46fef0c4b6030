import type { Fields } from "../core/graph/stale.ts";
import type { Fact } from "../core/model/fact.ts";
import { rebaseLink } from "../core/model/link-target.ts";
import { findDestinations } from "../core/parse/references.ts";
import type { Draft } from "./draft.ts";
import { setFields } from "./footers.ts";
import { parseMarkdown } from "./place.ts";
import { spliced } from "./splice.ts";

/** The Markdown of a block as it should stand in another file: unindented, with new footer values and working links. */
export function carriedText(
  draft: Draft,
  block: [Fact, ...Fact[]],
  fieldsOf: (fact: Fact) => Fields,
  to: string,
): string {
  const [{ file, column, endLine }] = block;
  const line = firstLineOf(draft, block[0]);
  const splices = block.flatMap((fact) => setFields(draft, fact, fieldsOf(fact)));
  const shifted = splices.map(({ start, end, ...splice }) => ({
    ...splice,
    start: { ...start, line: start.line - line + 1 },
    end: { ...end, line: end.line - line + 1 },
  }));
  const indented = spliced(
    draft
      .lines(file)
      .slice(line - 1, endLine)
      .join("\n"),
    shifted,
  );
  const text = column > 1 ? indented.replace(new RegExp(`^[ \\t]{0,${column - 1}}`, "gm"), "") : indented;
  return withLinksFrom(text + definitionsFor(draft, file, text), file, to);
}

/** A suppression comment above a fact moves with it. Left behind, it would cover the next one. */
export function firstLineOf({ graph }: Draft, fact: Fact): number {
  const own = graph
    .fileAt(fact.file)
    ?.suppressions?.find(({ line, lines }) => lines?.[0] === fact.line && line < fact.line);
  return own?.line ?? fact.line;
}

export function withLinksFrom(text: string, from: string, to: string): string {
  if (!text.includes("](") && !text.includes("]:")) return text;
  return findDestinations(parseMarkdown(text))
    .sort((a, b) => a.start - b.start)
    .reduceRight(
      (result, { start, end }) =>
        result.slice(0, start) + rebaseLink(text.slice(start, end), from, to) + result.slice(end),
      text,
    );
}

const definitions = new WeakMap<string[], string[]>();

/** Copies of the definitions that a text's reference links need from the file that it leaves. */
function definitionsFor(draft: Draft, file: string, text: string): string {
  const lines = draft.lines(file);
  const known = definitions.get(lines) ?? lines.filter((line) => /^\[[^\]^][^\]]*\]: +\S/.test(line));
  definitions.set(lines, known);
  const needed = known.filter(
    (line) => !text.includes(line) && text.toLowerCase().includes(line.slice(0, line.indexOf("]") + 1).toLowerCase()),
  );
  return needed.length > 0 ? `\n\n${needed.join("\n")}` : "";
}
