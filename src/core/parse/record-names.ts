import { linkedPath } from "../model/link-target.ts";
import { matches } from "../model/patterns.ts";
import { type Citation, folderOf, type RecordName, type RecordRelation, recordId } from "../model/records.ts";
import type { Document } from "./document.ts";

/** The number that a record's file name starts with. A date is none. */
export function numberInName(path: string): string | undefined {
  const name = path.slice(folderOf(path).length);
  return /^(?:adr[-_ ]?)?(?!\d{4}[-_.]\d\d[-_.]\d\d(?!\d))(\d{1,5})(?!\d)/i.exec(name)?.[1];
}

const NUMBER = String.raw`\bADRs?(?:[-_‑–]|\s)?#?\[?(?<number>\d{1,5})(?![\d]|[-.]\d)`;
const FILE = String.raw`(?<![^\s(<\x60[])(?<file>[^\s()<>\x60[\]]{0,300}\.md)\b`;

const CITATION = new RegExp(`${FILE}|${NUMBER}`, "gi");
const AWARE = /super[sc]ed|\b(?:deprecated|rejected|withdrawn|retired|obsolete|amended)\b/i;

/** The records that a note or a live file names: as `ADR 0019`, by a link, or by a path. */
export function readCitations(doc: Document, file: string): Citation[] {
  return doc.leaves.flatMap(({ block, start, end }) => {
    const written = doc.source.slice(start, end);
    if (block.type === "code" || !/ADR|\d[^\s/]{0,200}\.md/i.test(written)) return [];
    // A comment's words are hidden from the reader, and a record elsewhere on the web is not one of these.
    const source = written.replace(/<!--(?:(?!<!--).)*?-->|(?:\[[^[\]]*\]\()?https?:\S+/gs, (hidden) =>
      " ".repeat(hidden.length),
    );
    const isAware = AWARE.test(source) || undefined;
    return matches(CITATION, source).flatMap(({ index, groups = {} }) => {
      const { number, file: target = "" } = groups;
      if (!number && !/(?:^|\/)(?:adr[-_]?)?\d[^/]*$/i.test(target)) return [];
      if (doc.isInside(start + index, "struck")) return [];
      // Outside a link, a path is as often given from the root.
      const paths = [linkedPath(file, target), target.replace(/^@?\.?\//, "").replace(/^@/, "")];
      const names: RecordName[] = number
        ? [{ number: recordId(number) }]
        : [...new Set(paths)].map((path) => ({ path }));
      return names.map((name) => ({ ...name, ...doc.point(start + index), block: block.line, isAware }));
    });
  });
}

/** One record in a list of them: a link, `ADR 0007`, `[ADR-007]`, a file name, or a bare number. */
const NAME = new RegExp(
  String.raw`\s*(?<label>(?:the )?(?:ADR|record|decision)s?[-_‑ ]*)?` +
    String.raw`(?:\[(?<text>[^[\]]*)\](?:\(<?(?<url>[^\s()>]*)[^()]*\)|\[[^[\]]*\])?|\[\[(?<wiki>[^[\]]*)\]\]|` +
    String.raw`(?<bare>(?:[\w.]+/(?=\w*[/-]))*(?:adr-)?#?\d[\w-]*(?:\.md)?))(?<joint>\s*(?:[,/&;]|\band\b|- )+(?:\s*and\b)?)?`,
  "iy",
);

/** The records that `text` opens with, and what follows them. In a field, any number is a record's. */
function readRecordNames(text: string, file: string, isField: boolean): { names: RecordName[]; rest: string } {
  const names: RecordName[] = [];
  let end = 0;
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = match.groups?.joint ? NAME.exec(text) : null) {
    const { label, text: linkText, url, wiki, bare, joint = "" } = match.groups ?? {};
    const words = (linkText ?? wiki ?? bare ?? "").replace(/^#/, "");
    const target = url ?? (words.endsWith(".md") ? words : undefined);
    const isSure = isField || label !== undefined || names.length > 0 || /^(?:adr|0)/i.test(words);
    const digits = (target && numberInName(target)) ?? (isSure || !bare ? numberInName(words) : undefined);
    const path = target && linkedPath(file, target);
    // A link to the web leads to another project's record.
    if (target ? !path : !digits) break;
    names.push({ path, number: digits && recordId(digits) });
    end = match.index + match[0].length - joint.length;
  }
  return { names, rest: text.slice(end) };
}

const STATEMENT =
  /(?<partly>(?:partially|partly) )?\b(?<verb>super[sc]ede[sd]|replace[sd]|amend(?:s|ed))(?<inPart> (?:in part|partially|partly))?(?<by>[-_ ]by)?\b *(?<colon>[:：])?/gi;

/** The words that may stand before "superseded by" in a sentence about the whole record, rather than one of its points. */
const ABOUT_ITSELF = new Set(
  `status state update note accepted active approved adopted deprecated superseded superceded obsolete amended
  this it adr decision record is was has been now later then fully since on as of and but by`.split(/\s+/),
);

/** Whether the record itself is the subject of a verb, given the text before it. */
function isSubject(before: string, isPassive: boolean): boolean {
  const sentence = before.split(/[.;]\s|[\n·|]/).at(-1) ?? "";
  if (isPassive) return (sentence.toLowerCase().match(/[a-z]+/g) ?? []).every((word) => ABOUT_ITSELF.has(word));
  return /(?:^|[:,(—–]|\s-|\b(?:and|also|fully|it|this(?: ADR| decision| record)?))\s*$/i.test(sentence);
}

/** After a record's name, these words narrow the statement to a part of it. */
const PART = /^\s*(?:['’]s\b|§|,?\s*\(?(?:in part|partial|partly|only\b|section|decision \d|point \d|clause))/i;

/** What some sentences of a record say that it replaces, or that replaces it. `text` has no emphasis or line breaks. */
export function readRelations(text: string, file: string): RecordRelation[] {
  return [...text.matchAll(STATEMENT)].flatMap(({ 0: whole, index, groups = {} }) => {
    const { partly = "", verb = "", inPart, by, colon } = groups;
    if (/d$/i.test(verb) !== Boolean(by) || !isSubject(text.slice(Math.max(0, index - 200), index), Boolean(by)))
      return [];
    const after = text
      .slice(index + whole.length, index + whole.length + 600)
      .replace(/^\s*(?:- |\[(?=[^\]]*\](?![(\]]))(?=[\w-]+,))/, "");
    let { names, rest } = readRecordNames(after, file, colon !== undefined);
    let isPart = /^part/i.test(partly) || inPart !== undefined || /^amend/i.test(verb) || (!by && PART.test(rest));
    if (names.length === 0 && !by) {
      // "Supersedes the examples portion of ADR 0005"
      const way = /^(?!\s*(?:nothing|none|no)\b)[^.;\n]{1,100}?\b(?:of|in|from) (?=\[|ADR)/i.exec(after);
      names = way ? readRecordNames(after.slice(way[0].length), file, false).names : [];
      isPart ||= !/^\s*(?:all|the (?:whole|decision)) \w+ $/i.test(way?.[0] ?? "");
    }
    const kind = isPart ? (by ? "amended-by" : "amends") : by ? "superseded-by" : "supersedes";
    return names.map((name): RecordRelation => ({ ...name, kind }));
  });
}
