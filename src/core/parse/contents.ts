import type { Claim, Fact, Mention, Target } from "../model/fact.ts";
import { isTicked } from "../model/fact.ts";
import { countLeading } from "../model/lists.ts";
import { findFlattenedClaims, readClaim } from "./claims.ts";
import { type Document, type Leaf, sourceOf } from "./document.ts";
import { boxOf } from "./owners.ts";
import type { Block } from "./remark.ts";
import { findServes } from "./serves.ts";

export type Contents = Pick<Fact, "serves" | "claims" | "records" | "holdsOpenBox">;

export function leavesBetween(doc: Document, line: number, endLine: number): Leaf[] {
  const upTo = (last: number): number => countLeading(doc.leaves, ({ block }) => block.line <= last);
  return doc.leaves.slice(upTo(line - 1), upTo(endLine));
}

/** A box that is drawn, or set in emphasis or code. It makes no thread, but it marks work that is not done. */
const LIKE_AN_OPEN_BOX = /^[*_]*[\u2610\u2b1c\u25a1]|^[*_`]+\\?\[ \\?\]/u;

/** The links, claims and record tags in some leaves of the block `top`. */
export function readContents(doc: Document, top: Block, leaves: Leaf[]): Contents {
  const serves: Target[] = [];
  const claims: Claim[] = [];
  const records: Mention[] = [];
  let holdsOpenBox = false;
  for (const leaf of leaves) {
    if (leaf.block.type === "code") continue;
    const source = sourceOf(doc, leaf.block);
    const item = leaf.parents.at(-1);
    const opensItem = item?.type === "item" && item.children?.[0] === leaf.block;
    const opensSubBullet = opensItem && item !== top;
    holdsOpenBox ||= opensItem && LIKE_AN_OPEN_BOX.test(source);
    if (opensSubBullet) {
      const box = boxOf(doc, item)?.box;
      holdsOpenBox ||= box !== undefined && !isTicked(box.mark);
      const claim = readClaim(source, { line: leaf.block.line, column: leaf.block.column });
      if (claim) claims.push(claim);
    }
    for (const { word, offset } of findFlattenedClaims(source)) {
      if ((offset === 0 && opensSubBullet) || doc.isInside(leaf.start + offset, "code", "struck")) continue;
      claims.push({ kind: "unclear", word, isFlattened: true, ...doc.point(leaf.start + offset) });
    }
    for (const target of servesIn(doc, leaf)) serves.push(target);
    for (const { index, 1: id = "" } of source.includes("ADR-") ? source.matchAll(/[(（](ADR-\d+)\\?[)）]/g) : []) {
      if (!doc.isInside(leaf.start + index, "code", "struck"))
        records.push({ id, ...doc.point(leaf.start + index + 1) });
    }
  }
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    serves: some(serves),
    claims: some(claims),
    records: some(records),
    holdsOpenBox: holdsOpenBox || undefined,
  };
}

export function servesIn(doc: Document, leaf: Leaf): Target[] {
  const source = doc.source.slice(leaf.start, leaf.end);
  if (!/serve/i.test(source)) return [];
  // A comment's words are hidden from the reader, so they link nothing.
  const visible = source.replace(/(?<!`)<!--(?:(?!<!--).)*?-->/gs, (comment) => " ".repeat(comment.length));
  return findServes(visible)
    .filter(({ plural, targets }) => targets.length > 0 && (!plural || leaf.block.type === "heading"))
    .filter(({ offset }) => !doc.isInside(leaf.start + offset, "code", "struck"))
    .flatMap(({ targets }) =>
      targets.map(({ offset, ...target }) => ({ ...target, ...doc.point(leaf.start + offset) })),
    );
}
