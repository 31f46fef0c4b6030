import type { Fact, Target } from "../model/fact.ts";
import type { Problem } from "../model/layer.ts";
import type { Comment } from "./comments.ts";
import { leavesBetween, readContents, servesIn } from "./contents.ts";
import { type Document, headingText } from "./document.ts";
import { idsOf, readFooter } from "./footer.ts";
import { type Opening, readOpening } from "./opening.ts";
import { boxOf, findOwners, type Owner } from "./owners.ts";
import type { Block } from "./remark.ts";

export interface Facts {
  facts: Fact[];
  problems: Problem[];
}

/** A footer's part of a fact, and what is wrong with it. */
export function readIdentity(
  doc: Document,
  { start, end }: Comment,
  problems: Problem[],
): Pick<Fact, "id" | "footer" | "supersedes" | "supersededBy"> & { fields: Map<string, string> } {
  const { id, footer, fields, fault } = readFooter(doc.source.slice(start, end), {
    start: doc.point(start),
    end: doc.point(end),
  });
  if (fault) {
    const message = `The footer${id && ` of ${id}`} ${fault}`;
    problems.push({ rule: "malformed-footer", ...footer.start, message, ...(id && { id }) });
  }
  const supersededBy = idsOf(fields.get("superseded-by") ?? fields.get("superseded_by"));
  return { id, footer, fields, supersedes: idsOf(fields.get("supersedes")), supersededBy };
}

/** Every fact and thread of a file, each with the headings above it. */
export function readFacts(doc: Document, comments: Comment[], file: string, place: Fact["place"]): Facts {
  const problems: Problem[] = [];
  const owners = findOwners(doc, comments).filter(({ footer }) => footer || place === "live");
  const above = new Map<Block, { title: string; serves: Target[] }>();
  const readHeading = (heading: Block): { title: string; serves: Target[] } => {
    const leaves = leavesBetween(doc, heading.line, heading.line);
    const read = above.get(heading) ?? {
      title: headingText(doc, heading),
      serves: leaves.flatMap((leaf) => servesIn(doc, leaf)),
    };
    above.set(heading, read);
    return read;
  };

  const facts = owners.map((owner, index): Fact => {
    const { block, endLine, nestedIn } = owner;
    const inner = innerOwners(owners, index);
    const { length = 0, ...box } = boxOf(doc, block) ?? {};
    const text = ownText(doc, owner, inner, length);
    const opening = readOpening(text);
    const headings = owner.headings.map(readHeading);
    const titles = headings.map(({ title }) => title);
    const { fields: _, ...identity } = owner.footer
      ? readIdentity(doc, owner.footer, problems)
      : { id: "", fields: undefined };
    const leaves = leavesBetween(doc, block.line, endLine).filter(
      ({ parents }) => !inner.some((other) => parents.includes(other.block)),
    );
    const contents = readContents(doc, block, leaves);
    const underInvariants = place === "live" && titles.some((title) => /architectur\w+ invariants/i.test(title));
    const kind = kindOf(
      opening,
      "mark" in box,
      underInvariants,
      place === "live" && titles.some((title) => /key decisions/i.test(title)),
    );
    const gate = "mark" in box ? opening.gate : undefined;
    const inherits =
      kind === "gap"
        ? headings.findLast(({ serves }) => serves.some(({ id, meant }) => meant !== "no" || id.includes("-")))?.serves
        : undefined;
    const fact: Fact = {
      ...identity,
      id: identity.id || `${file}:${block.line}`,
      place,
      kind,
      owner: owner.owner,
      file,
      line: block.line,
      column: block.column,
      endLine,
      nestedIn,
      // The file's own title is no section.
      headings: titles.length > 1 && owner.headings[0]?.depth === 1 ? titles.slice(1) : titles,
      title: owner.owner === "heading" ? (titles.at(-1) ?? "") : opening.title,
      text,
      ...contents,
      inherits,
      gate,
      dropped: opening.dropped,
    };
    if ("mark" in box) fact.box = box as Fact["box"];
    if (underInvariants) fact.underInvariants = true;
    // These gates describe links. They make none.
    if (gate === "drift" || gate === "contradiction") fact.serves = undefined;
    return fact;
  });
  return { facts, problems };
}

function kindOf({ tag }: Opening, isThread: boolean, underInvariants: boolean, underDecisions: boolean): Fact["kind"] {
  if (isThread && tag) return tag === "gap" ? "gap" : "decision";
  if (underInvariants) return "invariant";
  if (underDecisions) return "decision";
  return isThread ? "thread" : "fact";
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
