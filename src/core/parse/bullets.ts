import type { Fact } from "../model/fact.ts";
import { readFullClaim } from "./claims.ts";
import { type Document, sourceOf } from "./document.ts";
import { readOpening } from "./opening.ts";
import type { Block } from "./remark.ts";

/**
 * The bullets that make a `forbid:` or `require:` claim with no footer, as those of a note do.
 * Each is shaped as a fact without an id. Claims that belong to one of `facts` are left out.
 */
export function readBullets(doc: Document, file: string, facts: Fact[]): Fact[] {
  const taken = new Set(facts.flatMap(({ claims = [] }) => claims.map(({ line }) => line)));
  const bullets = new Map<Block, Fact>();
  for (const { block, parents } of doc.leaves) {
    const item = parents.at(-1);
    if (block.type !== "paragraph" || item?.type !== "item" || item.children?.[0] !== block) continue;
    const claim =
      !taken.has(block.line) && readFullClaim(sourceOf(doc, block), { line: block.line, column: block.column });
    if (!claim) continue;
    const above = parents.at(-2);
    const owner = above?.type === "item" ? above : item;
    const text = sourceOf(doc, owner.children?.[0] ?? block);
    if (/^~~[^~]*~~\W*$/.test(text)) continue;
    const { line, column, endLine } = owner;
    const bullet = bullets.get(owner) ?? {
      id: `${file}:${line}`,
      place: "beside",
      kind: "fact",
      owner: "item",
      file,
      line,
      column,
      endLine,
      title: readOpening(text, doc.words).title,
      text,
      claims: [],
    };
    bullet.claims?.push(claim);
    bullets.set(owner, bullet);
  }
  return [...bullets.values()];
}
