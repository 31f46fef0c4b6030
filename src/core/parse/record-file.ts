import type { Fact, Target } from "../model/fact.ts";
import { longRecordId, recordId } from "../model/records.ts";
import { clipped, oneLine, plainText } from "../model/words.ts";
import { idsOf } from "./footer.ts";
import { numberInName, readRelations } from "./record-names.ts";
import { findServes } from "./serves.ts";

/** The words that real records use, by the status that they mean. */
const STATUSES: Record<string, string[]> = {
  superseded: ["superseded", "superceded", "replaced"],
  deprecated: ["deprecated", "obsolete", "retired"],
  rejected: ["rejected", "declined"],
  withdrawn: ["withdrawn", "abandoned"],
  accepted: ["accepted", "active", "approved", "adopted", "decided", "implemented", "amended"],
  proposed: ["proposed", "draft", "pending"],
};

/** Records run to many pages, and every lint reads what is kept of them. This is enough for `recall` to find one. */
const KEPT_TEXT = 3000;

interface Section {
  heading: string;
  line: number;
  body: string;
}

/**
 * Reads a file that holds one decision record. A template gives nothing.
 * Only its sections and a few lines matter, so it is cut at its headings and not parsed whole.
 */
export function readRecordFile(source: string, file: string): Fact[] {
  const digits = numberInName(file);
  if (Number(digits) === 0 || /\/(?:adr-)?[\dx]+[-_](?:adr[-_])?template\.md$/i.test(file)) return [];
  const [whole = "", frontMatter = ""] = FRONT_MATTER.exec(source) ?? [];
  const sections = sectionsOf(blanked(whole) + source.slice(whole.length));
  const top =
    sections[1] && !LABEL.test(sections[1].heading) && !/^context/i.test(sections[1].heading) ? sections[1] : undefined;
  const opening = [sections[0], top].map((section) => section?.body ?? "").join("\n\n");
  const labelled = sections.filter(({ heading }) => LABEL.test(heading));

  // All the places in which a record speaks of itself, as `Label: value` where it has labels.
  const fields = [
    frontMatter
      .replace(/["']/g, "")
      .replace(/\n\s*- /g, ", ")
      .replace(/:,/g, ":"),
    tablesAsFields(opening),
    ...labelled.map(({ heading, body }) => `${heading.replace(/:$/, "")}: ${tablesAsFields(body).trim()}`),
  ].map(plainSentences);
  const rest = sections.filter((section, at) => at > 0 && section !== top && !labelled.includes(section));
  const statements = rest.flatMap(({ heading, body }) =>
    LINKS.test(heading) || /this (?:ADR|decision|record) super[sc]edes/i.test(body)
      ? (plainSentences(body).match(LINKS.test(heading) ? /^(?:super[sc]ede|amend).*/gim : OWN_SUPERSESSION) ?? [])
      : [],
  );
  const title = plainText(top?.heading ?? /^title: *["']?(.*?)["']?$/m.exec(frontMatter)?.[1] ?? "");
  const head = fields.join("\n");
  const relations = readRelations([head, ...(title.match(/\(.*/) ?? []), ...statements].join("\n"), file);

  const stated = [...head.matchAll(/(?:^|[·|] *|(?<=\S) (?=Status))(?:status|state) ?[:：][^\p{L}\n]*(.*)/gimu)].map(
    ([, value = ""]) => statusOf(value),
  );
  if (relations.some(({ kind }) => kind === "superseded-by")) stated.push("superseded");
  const line = top?.line ?? 1;
  const formalizes = idsOf(/\bformalizes: *([^·|\n]*)/i.exec(head)?.[1])?.map((id) => ({ id, line, column: 1 }));
  const decision = rest.filter(({ heading }) => /^decision(?: outcome)?$/i.test(heading));
  const context = rest.filter((section) => !decision.includes(section));
  const prose = (some: Section[]): string => some.map(({ body }) => body.slice(0, KEPT_TEXT).trim()).join("\n\n");
  const number = digits && recordId(digits);
  return [
    {
      id: number ?? longRecordId(file),
      place: "beside",
      kind: "record",
      owner: "file",
      file,
      line,
      column: 1,
      endLine: source.trimEnd().split("\n").length,
      number,
      title: title.replace(TITLE_NUMBER, "") || titleInName(file),
      text: clipped(
        `${prose(decision).slice(0, KEPT_TEXT / 2)}\n\n${prose(context)}`.trim() || opening.trim(),
        KEPT_TEXT,
      ),
      status: Object.keys(STATUSES).find((status) => stated.includes(status)),
      relations: relations.length > 0 ? relations : undefined,
      formalizes,
      serves: servesIn(head, line),
    },
  ];
}

const FRONT_MATTER = /^---[ \t]*\n(?=[\w#"'])((?:[^\n]*\n){1,200}?)(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const LABEL = /^(?:status|state|super[sc]ede[sd](?: by)?|amend(?:s|ed by))(?:$|:)/i;
const LINKS = /^(?:links|related|references|more information|see also)/i;
const OWN_SUPERSESSION = /\bthis (?:ADR|decision|record) super[sc]edes .*/gi;
const TITLE_NUMBER = /^(?:\[?ADR[-_ ]?#?\d+\]?|\d+(?=[.:)]|\s+[-—–]))[\s:.)—–-]*/i;

function blanked(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

/** The text before the first heading is the first section. Code fences and comments are left out. */
function sectionsOf(source: string): Section[] {
  const lines = source.split("\n");
  const sections: Section[] = [{ heading: "", line: 1, body: "" }];
  let closer: string | undefined;
  for (const [at, line] of lines.entries()) {
    if (closer) {
      if (closer === "-->" ? line.includes(closer) : line.trimStart().startsWith(closer)) closer = undefined;
      continue;
    }
    closer = /^\s*(```+(?!.*`)|~~~+)/.exec(line)?.[1] ?? (/^\s*<!--(?!.*-->)/.test(line) ? "-->" : undefined);
    if (closer || /^(?:={3,}|-{3,})\s*$/.test(line)) continue;
    const isUnderlined =
      /^\w/.test(line) && !lines[at - 1] && /^(?:={3,}|-{3,})\s*$/.test(lines[at + 1] ?? "") && !/^\w+:\s/.test(line);
    const heading = isUnderlined ? line : /^ {0,3}#{1,6}\s(.*)/.exec(line)?.[1];
    if (heading === undefined) (sections.at(-1) as Section).body += `${line.replace(/<!--(?:(?!<!--).)*?-->/g, "")}\n`;
    else
      sections.push({
        heading: oneLine(heading).replace(/\*\*|^(?:[^\p{L}\d[`]+|\d\.? (?=status$))| #+$/giu, ""),
        line: at + 1,
        body: "",
      });
  }
  return sections;
}

/** A table has its labels either in its first row or in its first column. */
function tablesAsFields(text: string): string {
  return text.replace(/(?:^ *\|.*\n?)+/gm, (table) => {
    const rows = table
      .trim()
      .split("\n")
      .map((row) =>
        row
          .split("|")
          .slice(1)
          .map((cell) => cell.trim()),
      );
    const [labels = [], , values = []] = rows;
    const isAcross =
      rows.length === 3 && labels.some((cell) => /^\W*status\W*$/i.test(cell)) && !statusOf(labels[1] ?? "");
    const pairs = isAcross ? labels.map((label, at) => [label, values[at]]) : rows;
    return pairs.map(([label = "", value = ""]) => `- ${label.replace(/:(?=\**$)/, "")}: ${value}\n`).join("");
  });
}

/** Each paragraph, bullet or labelled line on one line, without emphasis, code marks and struck words. */
function plainSentences(markdown: string): string {
  return markdown
    .replace(/~~[^~]*~~|\*\*|__|`|^ *> ?|(?<!\w)_|_(?!\w)|\*(?! )|(?<=\S)\*/gm, "")
    .replace(/(?<=\S) *\n *(?![\n\-*+] |\n| |[\w -]{3,20}:|(?:Super[sc]ede|Amend))/g, " ")
    .replace(/^ *[-*+] /gm, "");
}

function statusOf(value: string): string | undefined {
  const lower = value.toLowerCase();
  if (/^\W*super[sc]eded (?:in part|partially|partly)|^\W*part(?:ially|ly) super/.test(lower)) return "accepted";
  const word = /[a-z]+/.exec(lower)?.[0] ?? "";
  return Object.keys(STATUSES).find((status) => STATUSES[status]?.includes(word));
}

function titleInName(file: string): string {
  const words = longRecordId(file)
    .replace(/^adr[-\d]*/, "")
    .replaceAll("-", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A word that is no id is prose here, since these files were not written for memlint. */
function servesIn(head: string, line: number): Target[] | undefined {
  const targets = findServes(head.match(/\bserves:.*/i)?.[0] ?? "").flatMap((found) => found.targets);
  return targets.length > 0 ? targets.map(({ id }) => ({ id, meant: "no", line, column: 1 })) : undefined;
}
