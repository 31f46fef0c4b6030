import type { Target } from "../model/fact.ts";
import { ID, isFileName, LETTER, normalId } from "../model/id.ts";
import { matchAt, matches } from "../model/patterns.ts";
import type { Point } from "../model/position.ts";

import { plainPunctuation } from "./punctuation.ts";

const KEYWORD = new RegExp(
  `(?<![${LETTER}-]|[${LETTER}]_)(?:[Ss]erves?|SERVES?)(?![${LETTER}-]|_[${LETTER}])[*_]*(?:[ \\t]*(:)[*_]*)?`,
  "g",
);
const AFTER_ARROW = /(?<=(?:→|->|=>|⇒|➜)[\s>*_]*)/y;
/** White space, and the quote markers of a wrapped line. */
const GAP = "[^\\S\\n]*(?:\\n[\\s>]*)?";
const NOTE = "\\((?:[^()]|\\([^()]*\\))*\\)";
/** A former target that was struck out, as in `serves: ~~old~~ → new`. */
const STRUCK = `~~[^~]+~~${GAP}(?:(?:,|→|->)${GAP})?`;
/** What closes an id written as code, as a wiki link or as a link. */
const CLOSING = "`?(?:(?:\\|[^[\\]\\n]*)?\\]\\]|\\](?:\\([^()]*\\))?)?[*_]*";
const TARGET = new RegExp(`(${GAP}(?:${STRUCK})*[*_]*(\`|\\[\\[|\\[)?\`?)(${ID})(${CLOSING})`, "y");
const VIA = new RegExp(`${GAP}\\(${GAP}via(?=\\s)`, "y");
const SEPARATOR = new RegExp(`${GAP}(?:${NOTE}${GAP})?(?:,${GAP}(?:and\\s)?|and\\s|[&+/]\\s)`, "y");
const MORE_WORDS = /[ \t]+(?!and\s)[A-Za-z]/y;

/** Where `serves` stands in a text, and what follows it. */
export interface Serves {
  offset: number;
  /** The word was `serve`, as in "Gaps (serve a-b)". That is a link only in a heading. */
  plural: boolean;
  targets: (Omit<Target, keyof Point> & { offset: number })[];
}

export function findServes(text: string): Serves[] {
  const source = plainPunctuation(text);
  return matches(KEYWORD, source).map((keyword) => {
    const arrow = matchAt(AFTER_ARROW, source, keyword.index) !== null;
    const targets = readTargets(source, keyword.index + keyword[0].length, keyword[1] !== undefined, arrow);
    return { offset: keyword.index, plural: !/^serves/i.test(keyword[0]), targets };
  });
}

function readTargets(source: string, from: number, colon: boolean, arrow: boolean): Serves["targets"] {
  const targets: Serves["targets"] = [];
  let via = false;
  for (let at = from; ; ) {
    const [whole, lead = "", opening, word = "", closing = ""] = matchAt(TARGET, source, at) ?? [];
    if (whole === undefined || (opening === "`" && !closing.startsWith("`"))) return targets;
    const offset = at + lead.length;
    at += whole.length;

    const follows = targets.length > 0;
    const isProse =
      isFileName(word) || source[at] === "/" || (follows && !opening && matchAt(MORE_WORDS, source, at) !== null);
    const looksLikeId = opening === "[[" || (colon && !isProse && (opening === "`" || word.includes("-")));
    const meant = !looksLikeId ? "no" : arrow || opening ? "certain" : "doubtful";
    targets.push({ id: normalId(word), offset, meant, ...(follows && { follows }), ...(via && { via }) });

    if (via && source[at] === ")") [via, at] = [false, at + 1];
    const viaOpening = matchAt(VIA, source, at);
    const next = viaOpening ?? matchAt(SEPARATOR, source, at);
    if (!next) return targets;
    via ||= viaOpening !== null;
    at += next[0].length;
  }
}
