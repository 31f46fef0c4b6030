import type { Gate } from "../model/fact.ts";
import { matchAt } from "../model/patterns.ts";
import { clipped, oneLine } from "../model/words.ts";
import { plainPunctuation } from "./punctuation.ts";

/** What the first words of a fact say about it. */
export interface Opening {
  title: string;
  tag?: "gap" | "design";
  dropped?: true;
  gate?: Gate;
}

/** What may stand before a tag: white space, and the marks of emphasis. */
const BEFORE_TAG = /[\s*_~]*\(/y;

const GATES: [RegExp, Gate][] = [
  [/^drift\s?[:：]/i, "drift"],
  [/^contradiction\s?[:：]/i, "contradiction"],
  [/^re-?verify invariants/i, "invariants"],
  [/^close stalled threads/i, "stalled"],
];

/** `words` turns Markdown into display text. */
export function readOpening(text: string, words: (markdown: string) => string): Opening {
  const opening: Opening = { title: "" };
  const { tags, end } = tagsOf(plainPunctuation(text));
  for (const inner of tags) {
    const [name = "", ...notes] = inner.toLowerCase().split(/[—–:;]|\s-+\s/);
    const parts = name.split(/[/+,]/).map(words);
    if (parts.includes("vision-bootstrap")) opening.gate = "vision";
    else if (parts.some((part) => /^human[ -]gate$/.test(part))) opening.gate ??= "human";
    else if (parts.includes("blueprint")) opening.tag = "gap";
    else if (parts.includes("design")) opening.tag ??= "design";
    if ([...parts, ...notes].some((word) => /^\W*dropped\b/.test(word))) opening.dropped = true;
  }
  if (opening.tag !== "gap") opening.dropped = undefined;

  opening.title = clipped(titleOf(text, end, words) || words(text), 160);
  opening.gate = GATES.find(([pattern]) => pattern.test(opening.title))?.[1] ?? opening.gate;
  return opening;
}

/** What stands in the parentheses that open a text, and the offset after the last of them. */
function tagsOf(text: string): { tags: string[]; end: number } {
  const tags: string[] = [];
  let end = 0;
  for (let lead = matchAt(BEFORE_TAG, text, 0); lead; lead = matchAt(BEFORE_TAG, text, end)) {
    const start = end + lead[0].length;
    const close = closingParenthesis(text, start);
    if (close <= start) break;
    tags.push(text.slice(start, close));
    end = close + 1;
  }
  return { tags, end };
}

/** Parentheses in code, as in `fetch(`, need no partner. */
function closingParenthesis(text: string, from: number): number {
  const marks = /`[^`\n]*`|[()]/g;
  let depth = 1;
  for (let mark = matchAt(marks, text, from); mark; mark = marks.exec(text)) {
    if (mark[0] === "(") depth++;
    if (mark[0] === ")" && --depth === 0) return mark.index;
  }
  return -1;
}

const SENTENCE_END =
  /(?<=[。！？])|(?<=\.| \S*[!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) | ?(?:→|->) ?serves\b| serves(?:: |：)/i;

/** The bold text that follows the tags, which end at `from`, or else the first sentence. */
function titleOf(text: string, from: number, words: (markdown: string) => string): string {
  // An escaped parenthesis, `\)`, ends one character later.
  const [lead = ""] = /^\)?[\s*_~]*/.exec(text.slice(from)) ?? [];
  const start = from + lead.length;
  const rest = text.slice(start, start + 600);
  const isBold = text.slice(0, start).split(/\*\*|__/).length % 2 === 0;
  const [inBold = ""] = isBold ? rest.split(/\*\*|__(?!\w)/, 1) : [];
  // Emphasis that opened before the title has to be opened again, or its closing marks would show.
  const opened = /[*_~]*$/.exec(lead)?.[0] ?? "";
  const bold = words((inBold.match(/[*_~]/) ? opened.replace(/\*\*|__/, "") : "") + inBold);
  // A bold label such as `**language:**` says nothing without what follows it.
  if (bold !== "" && !/[:：]$/.test(bold) && !/[:：]/.test(rest.charAt(inBold.length + 2)))
    return bold.replace(/[,;]$/, "");

  const paragraph = oneLine((opened || (isBold ? "**" : "")) + rest.split(/\n[ \t]*(?:\n|[-*] )/, 1)[0]);
  const sentenceOf = (source: string): string => source.split(SENTENCE_END, 1)[0] ?? "";
  // Most first sentences can be read alone. One with a mark left over ended inside code, a link or emphasis.
  const alone = words(sentenceOf(paragraph));
  return sentenceOf(/[`*~[<]|\b_/.test(alone) ? words(paragraph) : alone);
}
