import { posix } from "node:path";
import { type Fact, hasId } from "../core/model/fact.ts";
import { roleOf } from "../core/model/layout.ts";
import { linkedPath, rebaseLink } from "../core/model/link-target.ts";
import { waysOfLink } from "../core/model/link-ways.ts";
import { groupBy } from "../core/model/lists.ts";
import { decode } from "../core/model/source.ts";
import { firstLineOf } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { mayRefer, referencesIn, retarget } from "./markdown.ts";
import { replaceAt, type Splice } from "./splice.ts";

/** The line that gives links something to lead to, once a thread has no file of its own. */
function anchorFor({ id }: Fact): string {
  return `<a id="${id}"></a>`;
}

/** The first line that goes when a fact leaves: that of its anchor, if it has one. */
export function anchoredLineOf(draft: Draft, fact: Fact): number {
  const line = firstLineOf(draft, fact);
  const [anchor, gap] = draft.lines(fact.file).slice(Math.max(0, line - 3), line - 1);
  return anchor === anchorFor(fact) && gap === "" ? line - 2 : line;
}

/** Adds a paragraph above a fact, with a blank line on each side. */
export function insertAbove(draft: Draft, fact: Fact, text: string): Splice {
  const line = anchoredLineOf(draft, fact);
  const gap = draft.lines(fact.file)[line - 2]?.trim() ? "\n" : "";
  return replaceAt(fact.file, { line, column: 1 }, 0, `${gap}${text}\n\n`);
}

/** A fact that is about to be removed, and that a link could lead to. */
interface Departure {
  fact: Fact;
  /** The copy that stays. */
  copy: Fact;
  anchors: string[];
}

/**
 * Points the links to some facts, which are about to be removed, at the copies that stay.
 * A link can lead to a thread's file, or to an anchor in a fact.
 */
export async function redirectLinks(
  draft: Draft,
  leaving: Fact[],
  copyOf: (fact: Fact) => Fact | undefined,
): Promise<void> {
  const departures = leaving.flatMap((fact): Departure[] => {
    const [copy, anchors] = [copyOf(fact), anchorsIn(draft, fact)];
    return copy && copy.file !== fact.file && (ownsFile(fact) || anchors.length > 0) ? [{ fact, copy, anchors }] : [];
  });
  const byFile = groupBy(departures, ({ fact }) => fact.file);
  const unanchored = new Set<Fact>();

  const links = linkingFiles(draft, [...byFile.keys()]).flatMap((file) => {
    const { text, urls } = referencesIn(draft.lines(file));
    return urls.flatMap((link): Splice[] => {
      const url = link.decoded ?? text.source.slice(link.start, link.end);
      const isFromRoot = /^\/(?!\/)/.test(url);
      const fragment = /#(.*)/s.exec(url)?.[1] ?? "";
      const isNamed = (anchor: string): boolean => [anchor, encodeURI(anchor)].includes(fragment);
      // A link in a note may also start at the root, or be in Cursor's `mdc:` form.
      const ways = waysOfLink({ path: file, role: draft.source.roleOf(file) ?? "prose" }, url);
      const path = isFromRoot ? linkedPath("", url.slice(1)) : ways.find((way) => byFile.has(way));
      const departure = byFile.get(path ?? "")?.find(({ fact, anchors }) => ownsFile(fact) || anchors.some(isNamed));
      const at = text.point(link.start);
      if (!departure || leaving.some((fact) => fact.file === file && (ownsFile(fact) || spans(fact, at.line))))
        return [];

      const { copy } = departure;
      // A heading such as "Notes" may be in the new file twice, and then its anchor leads to the other.
      const anchorsThere = referencesIn(draft.lines(copy.file)).anchors.filter(({ name }) => isNamed(name));
      const follows = departure.anchors.some(isNamed) && anchorsThere.length === 1;
      const anchor = follows ? `#${fragment}` : ownsFile(copy) ? "" : `#${copy.id}`;
      if (anchor === `#${copy.id}` && !follows) unanchored.add(copy);
      for (const fact of draft.graph.fileAt(file)?.facts ?? [])
        if (spans(fact, at.line)) draft.reworded.add(hasId(fact) ? fact.id : fact.text);
      const target = isFromRoot
        ? `/${copy.file}${anchor}`
        : path === linkedPath(file, url)
          ? rebaseLink(posix.basename(copy.file) + anchor, copy.file, file)
          : `${url.startsWith("mdc:") ? "mdc:" : ""}${copy.file}${anchor}`;
      return [retarget(file, text, link, target)];
    });
  });
  const anchors = [...unanchored]
    .filter((copy) => anchoredLineOf(draft, copy) === firstLineOf(draft, copy))
    .map((copy) => insertAbove(draft, copy, anchorFor(copy)));
  await draft.apply([...anchors, ...links]);
}

export function ownsFile({ file }: Fact): boolean {
  return roleOf(file) === "thread";
}

function spans({ line, endLine }: Fact, at: number): boolean {
  return line <= at && at <= endLine;
}

function anchorsIn(draft: Draft, fact: Fact): string[] {
  const lines = draft.lines(fact.file);
  const range = ownsFile(fact) ? { line: 1, endLine: lines.length } : { ...fact, line: anchoredLineOf(draft, fact) };
  if (!mayRefer(lines, range)) return [];
  const { text, anchors } = referencesIn(lines);
  return anchors
    .filter(({ start }) => start >= text.offset(range.line) && start <= text.end(range.endLine))
    .map(({ name }) => name);
}

/** A file's name where a link could have it: after a slash or the start of a link's target. */
const LINKED_NAME = /(?<=[/(<"'=]|\]:\s{0,9}|\(\s{1,9})[^\s/(<"'=]{1,200}?\.md\b/gi;

/** The Markdown files, in the layer and outside it, that could link to one of `targets`. */
function linkingFiles(draft: Draft, targets: string[]): string[] {
  if (targets.length === 0) return [];
  const names = new Set(targets.map((target) => posix.basename(target)));
  const namesTarget = (text: string): boolean =>
    (text.replaceAll("\\", "").match(LINKED_NAME) ?? []).some((name) => names.has(linkedPath("", name) ?? ""));
  const documents = [...draft.source.code.list([""]).keys()].filter(
    (file) => !draft.source.roleOf(file) && /\.(?:md|markdown|mdx)$/i.test(file),
  );
  const linking = new Set(targets);
  const edited = new Set(draft.writes.map(({ path }) => path));
  for (const file of edited) if (namesTarget(draft.stored(file) ?? "")) linking.add(file);
  const unedited = draft.graph.layer.files.map(({ path }) => path).filter((file) => !edited.has(file));
  for (const contents of [draft.source.read(unedited), draft.source.code.read(documents)]) {
    for (const [file, content] of contents) {
      if (!("fault" in content) && namesTarget(decode(content) ?? "")) linking.add(file);
    }
  }
  return [...linking];
}
