import { type Fact, isSuperseded } from "../model/fact.ts";
import { oneLine } from "../model/words.ts";
import { leavesBetween, readContents } from "./contents.ts";
import { type Document, headingText, sourceOf } from "./document.ts";
import type { Block } from "./remark.ts";

/** In vision.md one footer stands for the whole file. A fact under the heading Non-goals is a non-goal. */
export function asVision(doc: Document, facts: Fact[]): Fact[] {
  const isNonGoal = ({ headings = [] }: Fact): boolean => headings.some((title) => /non[- ‑]?goals?/i.test(title));
  const candidates = facts.filter((fact) => !isNonGoal(fact));
  const main = candidates.find((fact) => !isSuperseded(fact)) ?? candidates[0];
  const [, firstSection] = doc.blocks.filter(({ depth }) => depth);
  const quotes = doc.blocks.filter(({ type, line }) => type === "quote" && line < (firstSection?.line ?? Infinity));
  const draft = quotes.some((quote) => /(?<![A-Za-z])DRAFT(?![A-Za-z])/.test(sourceOf(doc, quote))) || undefined;
  return facts.map((fact) => {
    if (fact !== main) return { ...fact, kind: isNonGoal(fact) ? "non-goal" : "fact", serves: undefined };
    return { ...wholeFile(doc, fact, intentOf(doc, new Set(quotes))), kind: "vision", serves: undefined, draft };
  });
}

/** A design document is one Design item, if it carries a footer outside a list. */
export function asDesignDocument(doc: Document, facts: Fact[]): Fact[] {
  const main = facts.find(({ owner }) => owner !== "item") ?? (facts.length === 1 ? facts[0] : undefined);
  return facts.map((fact) => {
    if (fact !== main) return { ...fact, kind: "decision" };
    const taken = new Set(
      facts.flatMap((other) => (other === main ? [] : leavesBetween(doc, other.line, other.endLine))),
    );
    const leaves = doc.leaves.filter((leaf) => !taken.has(leaf));
    return {
      ...wholeFile(doc, fact, doc.blocks),
      ...readContents(doc, doc.blocks[0] as Block, leaves),
      kind: "decision",
    };
  });
}

/** The Vision's blocks without its opening quotes and its Current State section. */
function intentOf(doc: Document, quotes: Set<Block>): Block[] {
  let skippedDepth = 0;
  return doc.blocks.filter((block) => {
    if (block.depth && (skippedDepth === 0 || block.depth <= skippedDepth)) {
      skippedDepth = /current[- ]state/i.test(headingText(doc, block)) ? block.depth : 0;
    }
    return skippedDepth === 0 && !quotes.has(block);
  });
}

function wholeFile(doc: Document, fact: Fact, blocks: Block[]): Fact {
  const heading = doc.blocks.find(({ depth }) => depth);
  const text = blocks.map((block) =>
    sourceOf(doc, block)
      .replace(/<!--\s*id\s*[:：][^<>]*-->/gi, "")
      .trimEnd(),
  );
  return {
    ...fact,
    owner: "file",
    line: heading?.line ?? 1,
    column: 1,
    endLine: doc.blocks.at(-1)?.endLine ?? 1,
    title: heading ? headingText(doc, heading) : oneLine(fact.title),
    text: text.filter(Boolean).join("\n\n"),
  };
}
