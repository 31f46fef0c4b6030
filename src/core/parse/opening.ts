import type { Gate } from "../model/fact.ts";
import { clipped, plainText } from "../model/words.ts";

/** What the first words of a fact say about it. */
export interface Opening {
  title: string;
  tag?: "gap" | "design";
  dropped?: true;
  gate?: Gate;
}

const TAG = /[\s*_~]*\(((?:[^()]|\([^()]*\)){1,200})\)/y;

const GATES: [RegExp, Gate][] = [
  [/^drift\s?:/i, "drift"],
  [/^contradiction\s?:/i, "contradiction"],
  [/^re-?verify invariants/i, "invariants"],
  [/^close stalled threads/i, "stalled"],
];

export function readOpening(text: string): Opening {
  const opening: Opening = { title: "" };
  let end = 0;
  TAG.lastIndex = 0;
  for (let match = TAG.exec(text); match; match = TAG.exec(text)) {
    end = TAG.lastIndex;
    const [, inner = ""] = match;
    const [name = "", ...notes] = inner.toLowerCase().split(/\s*(?:[—–:;]|\s-+\s)\s*/);
    const parts = name.split(/[/+,]/).map(plainText);
    if (parts.includes("vision-bootstrap")) opening.gate = "vision";
    else if (parts.some((part) => /^human[ -]gate$/.test(part))) opening.gate ??= "human";
    else if (parts.includes("blueprint")) opening.tag = "gap";
    else if (parts.includes("design")) opening.tag ??= "design";
    if ([...parts, ...notes].some((word) => /^\W*dropped\b/.test(word))) opening.dropped = true;
  }
  if (opening.tag !== "gap") opening.dropped = undefined;

  const head = text.slice(end, end + 600);
  const restStart = Math.max(0, head.search(/[^\s*_~]/));
  const rest = head.slice(restStart);
  const isBold = text.slice(0, end + restStart).split(/\*\*|__/).length % 2 === 0;
  const bold = isBold ? plainText(rest.split(/\*\*|__(?!\w)/, 1)[0] ?? "") : "";
  // A bold label such as `**language:**` says nothing without what follows it.
  const isTitle = bold !== "" && !bold.endsWith(":") && rest[bold.length + 2] !== ":";
  opening.title = clipped(isTitle ? bold.replace(/[,;]$/, "") : firstSentence(rest) || plainText(text), 160);
  opening.gate = GATES.find(([pattern]) => pattern.test(opening.title))?.[1] ?? opening.gate;
  return opening;
}

function firstSentence(text: string): string {
  const paragraph = plainText(text.split(/\n[ \t]*(?:\n|[-*] )/, 1)[0] ?? "");
  return paragraph.split(/(?<=\.| \S*[!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) | ?(?:→|->) ?serves\b| serves: /i, 1)[0] ?? "";
}
