import { knownPieces } from "../core/load/files.ts";
import type { Fact } from "../core/model/fact.ts";
import { isId } from "../core/model/id.ts";
import { stateEntry } from "../core/model/layer.ts";
import { CONTINUITY, THREADS, threadPath } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import { type Document, headingText, readDocument } from "../core/parse/document.ts";
import type { Draft } from "./draft.ts";
import { appendBlock, type Edit, insertBelow, replaceAt, type Splice } from "./splice.ts";

export const OPEN_THREADS = "Open Threads";

/** Joins the headings above a section, since two sections may have subsections of one name. */
export const HEADING_SEPARATOR = " › ";

/** A block to add to live memory. */
export interface Placement {
  id: string;
  /** The first of these headings that exists takes it. If none does, the last is created. */
  sections: string[];
  /** It may have a thread file of its own. */
  isThread: boolean;
  /** Its Markdown, for the file that it goes to. */
  text(file: string): string;
}

/** Reads unmasked text, so nothing of it may go into the cache. */
export function parseMarkdown(source: string, firstLine = 1, memo = knownPieces()): Document {
  return readDocument(source.replaceAll("\u00a0", " "), memo, firstLine);
}

/** git keeps no empty folder, so the protocol's version counts too: from 4.39 on, it has one thread to a file. */
function usesThreadFiles(draft: Draft): boolean {
  if (draft.source.missing([THREADS]).length === 0) return true;
  const manifest = draft.graph.layer.files.find(({ role }) => role === "manifest");
  const [, major = 0, minor = 0] =
    /^\W*version\W+v?(\d+)\.(\d+)/im.exec(manifest ? draft.lines(manifest.path).join("\n") : "")?.map(Number) ?? [];
  return major > 4 || (major === 4 && minor >= 39);
}

/** Puts each block in its section of continuity.md, or in a thread file where the layer uses those. */
export function placementEdits(draft: Draft, placements: Placement[]): Edit[] {
  if (placements.length === 0) return [];
  const hasThreadFiles = usesThreadFiles(draft);
  const ownsFile = ({ id, isThread }: Placement): boolean =>
    hasThreadFiles && isThread && isId(id) && draft.stored(threadPath(id)) === null;
  const files = placements
    .filter(ownsFile)
    .map(({ id, text }) => ({ file: threadPath(id), whole: `${text(threadPath(id))}\n` }));

  const doc = parseMarkdown(draft.lines(CONTINUITY).join("\n"), 1, draft.memo);
  const targetOf = ({ sections }: Placement): number | string =>
    sections.map((title) => findHeading(doc, title)).find((index) => index >= 0) ?? sections.at(-1) ?? "";
  const groups = [
    ...groupBy(
      placements.filter((placement) => !ownsFile(placement)),
      targetOf,
    ),
  ];
  // New sections go last, since the last one that exists may end where they start.
  const splices = groups
    .sort(([a], [b]) => Number(typeof a === "string") - Number(typeof b === "string"))
    .map(([target, group]) => {
      const blocks = group.map(({ text }) => text(CONTINUITY));
      return typeof target === "number"
        ? intoSection(draft, doc, target, blocks)
        : appendBlock(CONTINUITY, doc.lines, `## ${target}\n\n${blocks.join("\n\n")}`);
    });
  return [...files, ...splices];
}

/**
 * The index among the blocks of the last heading in a path such as "Conventions › Storage", or -1.
 * A heading that only starts with a title will do. A title ends at "…", which stands for a masked value.
 */
function findHeading(doc: Document, path: string): number {
  const titles = doc.blocks.map((block) => (block.depth ? headingText(doc, block).toLowerCase() : ""));
  let found = -1;
  for (const title of path.toLowerCase().split(HEADING_SEPARATOR)) {
    const exact = titles.indexOf(title, found + 1);
    found =
      exact >= 0
        ? exact
        : titles.findIndex(
            (other, at) => at > found && other.replace(/^[^a-z]+/, "").startsWith(title.replace(/(?<=.)….*/, "")),
          );
    if (found < 0) break;
  }
  return found;
}

/** Adds blocks after a section's last list item, with that item's bullet and spacing. */
function intoSection(draft: Draft, doc: Document, heading: number, blocks: string[]): Splice {
  const next = doc.blocks.findIndex(({ depth }, at) => at > heading && depth);
  const section = doc.blocks.slice(heading, next < 0 ? undefined : next).filter(({ type }) => type !== "rule");
  const item = section.findLast(({ type }) => type === "item");
  const last = item ?? section.at(-1) ?? { line: 0, endLine: 0 };
  const owner = draft.graph.present.find(({ file, line }) => file === CONTINUITY && line === last.line);
  const endLine = Math.max(last.endLine, owner?.endLine ?? 0);

  const bullet = item && /^[-*+] /.exec(doc.line(item.line))?.[0];
  const texts = blocks.map((block) => (bullet ? block.replace(/^[-*+] /, bullet) : block));
  const isLoose =
    item && doc.line(item.line - 1).trim() === "" && section.some((block) => block.type === "item" && block !== item);
  const gap = bullet && !isLoose && texts.every((text) => text.startsWith(bullet)) ? "" : "\n";
  const tail = doc.line(endLine + 1).trim() === "" ? "" : "\n";
  return insertBelow(CONTINUITY, doc.lines, endLine, gap + texts.join(`\n${gap}`) + tail);
}

/** Adds a sub-bullet to a thread, above its footer where that has a line of its own. */
export function annotate(draft: Draft, thread: Fact, text: string): Splice {
  const lines = draft.lines(thread.file);
  const { box = thread, footer } = thread;
  const indent = (lines[box.line - 1] ?? "").slice(0, box.column - 1).replace(/[^\t>]/g, " ");
  const isApart = footer && /^[\s>]*$/.test(lines[footer.start.line - 1]?.slice(0, footer.start.column - 1) ?? "");
  let line = isApart ? footer.start.line - 1 : thread.endLine;
  while (line > thread.line && lines[line - 1]?.trim() === "") line--;
  draft.reworded.add(thread.id);
  return insertBelow(thread.file, lines, line, `${indent}- ${text}`);
}

/** A date, a log's name or both, or a word for "not yet". */
const STAMP =
  /^\s*(?:[*_`]*\d{4}-\d\d-\d\d(?:-\d{4,6})?[*_`]*(?:[\s|,]*(?:\(through [^\s()]+\)|through:? [*_`]*\d[\w-]*(?:\.\w+)*[*_`]*))?|[*_`]*(?:\((?:none|never)[^()]*\)|(?:none(?: yet)?|never|n\/a)\b)[*_`]*)/i;

/** Sets the stamps of Project State. */
export function setState(draft: Draft, values: Record<string, string>): Splice[] {
  const lines = draft.lines(CONTINUITY);
  const { layer } = draft.graph;
  const splices: Splice[] = [];
  const added: string[] = [];
  for (const [key, value] of Object.entries(values)) {
    const entry = stateEntry(layer, key);
    if (!entry) {
      added.push(`- **${key}:** ${value}`);
      continue;
    }
    const line = lines[entry.line - 1] ?? "";
    const label = /^[^:：=]*[:：=][*_`]*/.exec(line.slice(entry.column - 1))?.[0] ?? "";
    const column = entry.column + label.length;
    const rest = line.slice(column - 1);
    // All that follows the old stamp is someone's note, and stays.
    const old = STAMP.exec(rest)?.[0] ?? "";
    const note = rest.slice(old.length);
    const text = ` ${value}${/^\s*[\p{L}\p{N}]/u.test(note) ? " —" : ""}${/^[^\s.,;]/.test(note) ? " " : ""}`;
    splices.push(replaceAt(CONTINUITY, { line: entry.line, column }, old.length, text));
  }
  const placements = added.map((text) => ({ id: "", sections: ["Project State"], isThread: false, text: () => text }));
  return [...splices, ...(placementEdits(draft, placements) as Splice[])];
}
