import type { Fact, Target } from "../model/fact.ts";
import { longRecordId, recordId } from "../model/records.ts";
import { clipped } from "../model/words.ts";
import type { Document } from "./document.ts";
import { idsOf } from "./footer.ts";
import { numberInName, readRelations } from "./record-names.ts";
import { cutRecord, type Section } from "./record-sections.ts";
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

/** Reads a file that holds one decision record. A template gives nothing. */
export function readRecordFile(doc: Document, file: string): Fact[] {
  const { source } = doc;
  const digits = numberInName(file);
  if (Number(digits) === 0 || /\/(?:adr-)?[\dx]+[-_](?:adr[-_])?template\.md$/i.test(file)) return [];
  const { frontMatter, sections } = cutRecord(doc);
  const [, first] = sections;
  const top = first && ![LABEL, DETAILS, /^context/i].some((kind) => kind.test(first.heading)) ? first : undefined;
  const details = sections.filter(({ heading }) => DETAILS.test(heading));
  const opening = [sections[0], top, ...details].map((section) => section?.body ?? "").join("\n\n");
  // A deeper `Status` heading than the record's own is about something else, such as an option that was turned down.
  const ownDepth = Math.min(...sections.filter(({ heading }) => STATUS.test(heading)).map(({ depth }) => depth));
  const labelled = sections.filter(
    ({ heading, depth }) => LABEL.test(heading) && !(STATUS.test(heading) && depth > ownDepth),
  );

  // All the places in which a record speaks of itself, as `Label: value` where it has labels.
  const fields = [
    frontMatter,
    tablesAsFields(opening),
    ...labelled.map(({ heading, body }) => `${heading.replace(/[:：]$/, "")}: ${tablesAsFields(body).trim()}`),
  ].map((text) => plainSentences(withInlineLinks(text, source)));
  const rest = sections.filter((section, at) => at > 0 && section !== top && !labelled.includes(section));
  const statements = rest.flatMap(({ heading, body }) =>
    LINKS.test(heading) || /this (?:ADR|decision|record) super[sc]edes/i.test(body)
      ? (plainSentences(body).match(LINKS.test(heading) ? /^(?:super[sc]ede|amend).*/gim : OWN_SUPERSESSION) ?? [])
      : [],
  );
  const givenTitle = /^title: *(.*)/m.exec(frontMatter)?.[1];
  const title = givenTitle && top?.depth !== 1 ? doc.words(givenTitle) : (top?.heading ?? "");
  const head = fields.join("\n");
  const relations = readRelations([head, ...(title.match(/\(.*/) ?? []), ...statements].join("\n"), file);

  const stated = [...head.matchAll(/(?:^|[·|] *|(?<=\S) (?=Status))(?:status|state) ?[:：][^\p{L}\n]*(.*)/gimu)].map(
    ([, value = ""]) => statusOf(value),
  );
  for (const { heading, body } of labelled) if (STATUS.test(heading)) stated.push(...laterStatuses(body));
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

const LABEL = /^(?:status|state|super[sc]ede[sd](?: by)?|amend(?:s|ed by))(?:$| ?[:：])/i;
const STATUS = /^stat(?:us|e)(?:$| ?[:：])/i;
const DETAILS = /^(?:metadata|details|properties)$/i;
const LINKS = /^(?:links|related|references|more information|see also)/i;
const OWN_SUPERSESSION = /\bthis (?:ADR|decision|record) super[sc]edes .*/gi;
const TITLE_NUMBER = /^(?:\[?ADR[-_ ]?#?\d+\]?|\d+(?=[.:)]|\s+[-—–]))[\s:.)—–-]*/i;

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

/** Gives `[text][label]` the target of its definition. */
function withInlineLinks(text: string, source: string): string {
  if (!text.includes("][")) return text;
  const definitions = [...source.matchAll(/^ {0,3}\[([^[\]]+)\]: *<?([^\s>]+)/gm)];
  const targets = new Map(definitions.map(([, label = "", target]) => [label.toLowerCase(), target]));
  return text.replace(/\[([^[\]]*)\]\[([^[\]]*)\]/g, (link, words: string, label: string) => {
    const target = targets.get((label || words).toLowerCase());
    return target ? `[${words}](${target})` : link;
  });
}

/** Text struck in HTML, the tags that only style text, an emoji's name, an alert's marker, an unticked choice and a tick. */
const NO_WORDS =
  /<(del|s|strike)>[^<]*<\/\1>|<\/?(?:span|font|b|i|em|strong|mark|kbd)\b[^<>]*>|(?<!\w):[a-z_]+:|\[![A-Z]+\]|[-*+] \[ \].*\n?|\[[xX]\] /g;

/** Each paragraph, bullet or labelled line on one line, without emphasis, code marks and struck words. */
function plainSentences(markdown: string): string {
  return markdown
    .replace(/^([-*+] )?(?:\*\*|__)?status(?::?(?:\*\*|__):?|:) *\n\s*(?:[-*+] )?(?![\w *]{3,20}:)/gim, "$1Status: ")
    .replace(/<br ?\/?>/gi, "\n")
    .replace(NO_WORDS, "")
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

/** A status section may tell a history: `Accepted → Deprecated`, or one dated line for each step. */
function laterStatuses(body: string): (string | undefined)[] {
  const steps = body.split("\n").flatMap((line) => {
    const plain = plainSentences(line);
    const [, ...afterArrows] = plain.split(/→|->/);
    const isDatedStep = /^\W*(?:\d{4}[-\d]*\W+\w+\W*$|\w+\W+(?:(?:on|in|since) )?\d{4}[-\d]*\W*$)/.test(plain);
    return isDatedStep ? [plain] : afterArrows.filter((step) => /^\W*\w+(?:\W*$|\W+\d)/.test(step));
  });
  return steps.map(statusOf);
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
