import { type Fact, isClosed, isSuperseded } from "./fact.ts";
import { roleOf } from "./layout.ts";
import { linkedPath } from "./link-target.ts";
import { oneLine } from "./words.ts";

/** A move adds this to a label that means something else in the new file: `[^1]` becomes `[^1--2]`. */
export const LABEL_SUFFIX = /--\d+$/;

/** What opens a superseded fact, for readers who cannot see its footer. It is no part of what the fact says. */
export const SUPERSEDED_MARK = /\*\*Superseded(?:\sby\s+`[^`\s]+`)?:\*\*\s+/;

export function supersededMark(heir: string | undefined): string {
  return `**Superseded${heir ? ` by \`${heir}\`` : ""}:** `;
}

export function withoutSupersededMark(text: string): string {
  return text.search(SUPERSEDED_MARK) === 0 ? text.replace(SUPERSEDED_MARK, "") : text;
}

const LINK_TARGET =
  /(?<=\][(:] ?<|\][(:] ?(?!<)|\b(?:href|src|srcset|poster|cite|data) ?= ?["']?|\d[wx], ?)([^\s)<>"']+)/i;

/** Whether two copies say the same, apart from wrapping and what a move does to links. */
export function sameText(a: Fact, b: Fact): boolean {
  if (a.maskDigest !== b.maskDigest) return false;
  if (a.text === b.text) return true;
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  return (
    ours.length === theirs.length &&
    ours.every(
      (part, at) =>
        part === theirs[at] || (at % 2 === 1 && leadsTo(a.file, part) === leadsTo(b.file, theirs[at] ?? "")),
    )
  );
}

/** Text and link targets in turn. Reference links are in their shortest form. */
function partsOf({ text }: Fact): string[] {
  return oneLine(text)
    .replace(/="([^\s"]*)"/g, "=$1")
    .replace(/--\d+\]/g, "]")
    .replace(/\[([^[\]]+)\]\[\1?\]/g, "[$1]")
    .split(LINK_TARGET);
}

/** A link to a thread's file and one to its anchor in the archive lead to the same thread. */
function leadsTo(file: string, url: string): string {
  const path = linkedPath(file, url);
  if (path === undefined) return url;
  const rest = /[?#].*/s.exec(url)?.[0] ?? "";
  const role = roleOf(path);
  if (role === "thread" && rest === "") return `#${path.replace(/^.*\/(?:thread-)?|\.md$/g, "")}`;
  return (role === "continuity" || role === "archive") && rest.startsWith("#") ? rest : path + rest;
}

/**
 * Why only a person can merge the copies of a fact into the first, if that is so.
 * A footer field that only one copy has is no obstacle, since the copy that stays takes it over.
 */
export function disagreement([first, ...others]: Fact[]): string | undefined {
  if (!first) return undefined;
  const fields = statedFields(first);
  for (const other of others) {
    if (!sameText(first, other) || isClosed(first) !== isClosed(other)) return "its copies differ in their text";
    if (isSuperseded(other) && !isSuperseded(first)) return "only one of its copies is superseded";
    for (const [key, value] of Object.entries(statedFields(other))) {
      fields[key] ??= value;
      if (value !== undefined && fields[key] !== value) return `its copies differ in the footer field ${key}`;
    }
  }
  return undefined;
}

function statedFields({ footer }: Fact): Record<string, string | undefined> {
  return { created: footer?.created, origin: footer?.origin, ...footer?.stated };
}

/** Neither copy says anything that the other does not. */
export function canDeleteEither(a: Fact, b: Fact): boolean {
  const keysOf = ({ footer }: Fact): string => String(Object.keys(footer?.stated ?? {}).sort());
  return !disagreement([a, b]) && !disagreement([b, a]) && keysOf(a) === keysOf(b);
}
