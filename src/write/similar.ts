import type { Graph } from "../core/graph/graph.ts";
import { type Fact, isCurrent } from "../core/model/fact.ts";
import { folded, termsOf } from "../core/model/terms.ts";

/** Twice the words that two texts share, over the words of both. */
const LEAST_OVERLAP = 0.7;
const MOST = 3;

/** The current facts whose title or first paragraph has nearly the same words as `text`, the nearest first. */
export function similarFacts(graph: Graph, text: string): Fact[] {
  const terms = termsOf(wordingOf(text));
  const stems = new Set(terms.map(({ stem }) => stem));
  const overlapWith = (other: string): number => {
    // Looking for the words is much cheaper than stemming a text, and rules out nearly every fact.
    const plain = folded(other);
    if (terms.filter(({ prefix }) => plain.includes(prefix)).length * 2 <= terms.length) return 0;
    const theirs = termsOf(other);
    return (2 * theirs.filter(({ stem }) => stems.has(stem)).length) / (stems.size + theirs.length);
  };
  return graph.present
    .filter((fact) => isCurrent(fact) && fact.kind !== "vision")
    .map((fact) => ({ fact, overlap: Math.max(overlapWith(fact.title), overlapWith(wordingOf(fact.text))) }))
    .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, MOST)
    .map(({ fact }) => fact);
}

/** Without tags, links and sub-bullets. */
function wordingOf(text: string): string {
  return text.replace(/^\([^()]*\)/, "").split(/\n\s*(?:\n|[-*+] )|(?:→|->) ?serves/, 1)[0] ?? "";
}
