import { withoutSupersededMark } from "../model/copies.ts";
import type { Fact, Target } from "../model/fact.ts";
import type { Problem } from "../model/layer.ts";
import type { Comment } from "./comments.ts";
import { leavesBetween, readContents, servesIn } from "./contents.ts";
import { type Document, headingText } from "./document.ts";
import { type ReadFooter, readFooter } from "./footer.ts";
import { readOpening } from "./opening.ts";
import { boxOf, findOwners, type Owner } from "./owners.ts";
import type { Block } from "./remark.ts";

export interface Facts {
  facts: Fact[];
  problems: Problem[];
}

/** Reads a footer, and adds what is wrong with it to `problems`. */
export function footerOf(doc: Document, { start, end }: Comment, problems: Problem[]): ReadFooter {
  const read = readFooter(doc.source.slice(start, end), doc.point(start), doc.point(end));
  const { id, footer, fault } = read;
  if (fault)
    problems.push({
      kind: "footer",
      ...footer.start,
      message: `The footer${id && ` of ${id}`} ${fault}`,
      id: id || undefined,
    });
  return read;
}

/** What the headings above a fact say about it. */
interface Section {
  titles: string[];
  kind?: "invariant" | "decision";
  /** The links of the nearest heading that has any. */
  serves?: Target[];
}

function sectionOf(doc: Document, headings: Block[], place: Fact["place"]): Section {
  const titles = headings.map((heading) => headingText(doc, heading));
  const isUnder = (name: RegExp): boolean => place === "live" && titles.some((title) => name.test(title));
  return {
    // The file's own title is no section.
    titles: titles.length > 1 && headings[0]?.depth === 1 ? titles.slice(1) : titles,
    kind: isUnder(/architectur\w+ invariants/i) ? "invariant" : isUnder(/key decisions/i) ? "decision" : undefined,
    serves: headings
      .map(({ line }) => leavesBetween(doc, line, line).flatMap((leaf) => servesIn(doc, leaf)))
      .findLast((targets) => targets.some(({ id, meant }) => meant !== "no" || id.includes("-"))),
  };
}

/** Every fact and thread of a file. */
export function readFacts(doc: Document, comments: Comment[], file: string, place: Fact["place"]): Facts {
  const problems: Problem[] = [];
  const owners = findOwners(doc, comments).filter(({ footer }) => footer || place === "live");
  const sections = new Map<Block[], Section>();

  const facts = owners.map((owner, index): Fact => {
    const { block, endLine, headings } = owner;
    const section = sections.get(headings) ?? sectionOf(doc, headings, place);
    sections.set(headings, section);
    const inner = innerOwners(owners, index);
    const checkbox = boxOf(doc, block);
    const read = owner.footer && footerOf(doc, owner.footer, problems);
    const written = ownText(doc, owner, inner, checkbox?.length ?? 0);
    const text = read?.footer.tier === "superseded" || read?.supersededBy ? withoutSupersededMark(written) : written;
    const opening = block.type === "row" ? doc.cells(text).filter(Boolean).join(" — ") : text;
    const { title, tag, gate, dropped } = readOpening(opening, doc.words);
    const innerBlocks = new Set(inner.map((other) => other.block));
    const leaves = leavesBetween(doc, block.line, endLine).filter(
      ({ parents }) => !parents.some((parent) => innerBlocks.has(parent)),
    );
    const { serves, claims, records, holdsOpenBox } = readContents(doc, block, leaves);
    const kind =
      checkbox && tag ? (tag === "gap" ? "gap" : "decision") : (section.kind ?? (checkbox ? "thread" : "fact"));
    return {
      id: read?.id || `${file}:${block.line}`,
      place,
      kind,
      owner: owner.owner,
      file,
      line: block.line,
      column: block.column,
      endLine,
      nestedIn: owner.nestedIn,
      headings: section.titles,
      title: owner.owner === "heading" ? (section.titles.at(-1) ?? "") : title,
      text,
      footer: read?.footer,
      box: checkbox?.box,
      holdsOpenBox,
      underInvariants: section.kind === "invariant" || undefined,
      gate: checkbox && gate,
      dropped: checkbox && dropped,
      // A Drift or Contradiction gate quotes the `serves` that it is about, so that is no link of its own.
      serves: checkbox && (gate === "drift" || gate === "contradiction") ? undefined : serves,
      inherits: kind === "gap" ? section.serves : undefined,
      supersedes: read?.supersedes,
      supersededBy: read?.supersededBy,
      records,
      claims,
    };
  });
  return { facts, problems };
}

/** The outermost facts nested inside `owners[index]`. */
function innerOwners(owners: Owner[], index: number): Owner[] {
  const outer = owners[index] as Owner;
  const inner: Owner[] = [];
  for (let at = index + 1, next = owners[at]; next && next.block.line <= outer.endLine; next = owners[++at]) {
    if (next.block !== outer.block && next.block.line > (inner.at(-1)?.endLine ?? 0)) inner.push(next);
  }
  return inner;
}

/** A fact's Markdown without its list marker, checkbox, footer, indent and the facts nested in it. */
function ownText(doc: Document, { block, endLine, footer }: Owner, inner: Owner[], boxLength: number): string {
  const content = (block.type === "item" && block.children?.[0]) || block;
  const cuts = inner.map((other) => ({ start: doc.offset(other.block.line) - 1, end: doc.end(other.endLine) }));
  if (footer) cuts.push(footer);
  let from = doc.offset(content.line, content.column) + boxLength;
  let text = "";
  for (const { start, end } of cuts.sort((a, b) => a.start - b.start)) {
    text += doc.source.slice(from, Math.max(from, start)).trimEnd();
    from = end;
  }
  text += doc.source.slice(from, doc.end(endLine));
  return text.replace(indentOf(content.column - 1), "\n").trim();
}

const indents: RegExp[] = [];

function indentOf(width: number): RegExp {
  indents[width] ??= new RegExp(`\\n[ \\t]{0,${width}}`, "g");
  return indents[width];
}
