import type { Fact, Mention } from "../model/fact.ts";
import type { Problem } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import type { Point } from "../model/position.ts";
import { plainText } from "../model/words.ts";
import type { Comment } from "./comments.ts";
import { leavesBetween, readContents } from "./contents.ts";
import { type Document, headingText, sourceOf } from "./document.ts";
import { type Facts, footerOf } from "./facts.ts";
import { idsOf } from "./footer.ts";
import { plainPunctuation } from "./punctuation.ts";
import type { Block } from "./remark.ts";

const NUMBERED = /^((?:ADR|RFC)-\d+)\b[\s:：.—–-]*(.*)$/i;

/** A record is a heading such as `ADR-0007 — Title`, or any heading with a footer, and the section under it. */
export function readRecords(doc: Document, comments: Comment[], file: string): Facts {
  const problems: Problem[] = [];
  const footers = comments.filter(({ kind }) => kind === "footer");
  const headings = doc.blocks.filter(({ depth }) => depth);
  const facts = headings.flatMap((heading, index): Fact[] => {
    const title = headingText(doc, heading);
    const [, number, name] = NUMBERED.exec(title) ?? [];
    const nextFooter = footers[countLeading(footers, ({ start }) => start < doc.offset(heading.line))];
    const footer =
      nextFooter && nextFooter.start < doc.offset(headings[index + 1]?.line ?? Infinity) ? nextFooter : undefined;
    const endLine = sectionEnd(doc, headings, index);
    const leaves = leavesBetween(doc, heading.line, endLine);
    const statusLines = leaves
      .filter(({ block }) => block.type === "paragraph" || block.type === "row")
      .map(({ block }) => block);
    const written = (label: string): (Point & { value: string }) | undefined => statusField(doc, statusLines, label);
    const status = written("status")?.value;
    // Without a footer or a status, a numbered heading is an amendment or a table of contents.
    if (!footer && !(number && status)) return [];

    const read = footer && footerOf(doc, footer, problems);
    const fields = read?.fields ?? new Map<string, string>();
    const statuses = [status, fields.get("status")].flatMap(
      (value) => /[a-z]+/.exec(value?.toLowerCase() ?? "")?.[0] ?? [],
    );
    const recordIds = (value = ""): string[] | undefined => value.match(/\b(?:ADR|RFC)-\d+/gi) ?? undefined;
    const formalizes =
      footer && fields.has("formalizes")
        ? { ...doc.point(footer.start), value: fields.get("formalizes") }
        : written("formalizes");
    const fact: Fact = {
      id: read?.id || (number ?? `${file}:${heading.line}`).toLowerCase(),
      place: "beside",
      kind: "record",
      owner: "heading",
      footer: read?.footer,
      supersedes: read?.supersedes ?? recordIds(written("supersedes")?.value.split("(")[0]),
      supersededBy: read?.supersededBy ?? recordIds(/^superseded by ([^(]*)/i.exec(status ?? "")?.[1]),
      amendedBy:
        idsOf(fields.get("amended-by")) ??
        recordIds((written("amended[- ]by")?.value ?? /\bamended by ([^;)]*)/i.exec(status ?? "")?.[1])?.split("(")[0]),
      file,
      line: heading.line,
      column: 1,
      endLine,
      number: number?.toLowerCase(),
      title: name || title,
      text: leaves
        .slice(1)
        .filter((leaf) => leaf !== footer?.leaf || leaf.block.type !== "html")
        .flatMap(({ block, parents }) => {
          // A table is taken whole, at its first row.
          const whole = block.type === "row" ? (parents.at(-1) ?? block) : block;
          return whole.line === block.line ? sourceOf(doc, whole) : [];
        })
        .join("\n\n"),
      status: statuses.find((word) => word !== "accepted" && word !== "proposed") ?? statuses[0],
      ...readContents(doc, heading, leaves),
      records: undefined,
      formalizes:
        formalizes &&
        idsOf(formalizes.value)?.map((id): Mention => ({ id, line: formalizes.line, column: formalizes.column })),
    };
    return [fact];
  });
  return { facts, problems };
}

function sectionEnd(doc: Document, headings: Block[], index: number): number {
  const { depth = 0 } = headings[index] as Block;
  let next = index + 1;
  while ((headings[next]?.depth ?? 0) > depth && !NUMBERED.test(headingText(doc, headings[next] as Block))) next++;
  return (headings[next]?.line ?? doc.lines.length + 1) - 1;
}

/** A `**Label:** value` in the first paragraphs of a record. It ends at `·`, `|` or the next label. */
function statusField(doc: Document, paragraphs: Block[], label: string): (Point & { value: string }) | undefined {
  const pattern = new RegExp(
    `(?:^|\\*\\*|[·|] )${label}(?:\\*\\*)?:(?:\\*\\*)?\\s*((?:(?!\\*\\*[\\w -]+(?::\\*\\*|\\*\\*:)|\\n\\w+:)[^·|])*)`,
    "im",
  );
  for (const block of paragraphs.slice(0, 6)) {
    const match = pattern.exec(plainPunctuation(sourceOf(doc, block)));
    if (match)
      return { ...doc.point(doc.offset(block.line, block.column) + match.index), value: plainText(match[1] ?? "") };
  }
  return undefined;
}
