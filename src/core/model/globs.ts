import picomatch from "picomatch";
import { isAtOrBelow } from "./paths.ts";

/** One glob, for paths from the root with `/` between their parts. */
export interface Glob {
  written: string;
  /** It starts with `!`, and so takes away the files that it matches. */
  negated: boolean;
  /** The folder or file that holds every match. Empty for the root. */
  base: string;
  /** Whether the path, or a folder above it, is named. A leading `!` makes no difference here. */
  matches(path: string): boolean;
}

/** `!(a|b)` is a pattern of its own, while `!(shop)` leaves out a folder. */
const NEGATION = /^!(?!\([^)]*\|)/;

/** A part such as `[id]`, `[...slug].tsx` or `[[lang]]`, as web frameworks name routes. `[a-z]` is a class. */
const ROUTE = /^\[(?![!^]|(?:\w-\w)+\]|\[:).*\](?:\.[^[\]]*)?$/;

/** An escape, a group that is a pattern (`@(a)`, `(a|b)`), brackets, or a parenthesis of a name. */
const PUNCTUATION = /\\.|[?*+@!]\([^()]*\)|\([^()]*\|[^()]*\)|\[(?:\[:\w+:\]|[^[\]])*\]|[()]/g;

const WILDCARD = /(?<!\\)[*?[{(]/;

/** Escapes the parentheses and brackets that belong to a name. */
function patternOf(part: string): string {
  if (ROUTE.test(part)) return part.replace(/(?<!\\)[[\]()]/g, "\\$&");
  return part.replace(PUNCTUATION, (mark) => {
    if (mark === "(" || mark === ")") return `\\${mark}`;
    // picomatch knows only `^` as the sign that turns a class round.
    return mark.replace(/^\[!/, "[^");
  });
}

export function readGlob(written: string): Glob {
  const negated = NEGATION.test(written);
  const typed = written.slice(negated ? 1 : 0).normalize();
  const isWindowsPath = !typed.includes("/") && /\\(?:\w|\*\*)/.test(typed);
  const parts = typed.split(isWindowsPath ? "\\" : "/").filter((part) => part !== "" && part !== ".");
  const patterns = parts.map(patternOf);
  const firstWild = patterns.findIndex((pattern) => WILDCARD.test(pattern));
  const base = (firstWild < 0 ? parts : parts.slice(0, firstWild)).join("/").replace(/\\(.)/g, "$1");

  const name = parts.join("/");
  let rest: ((path: string) => boolean) | undefined;
  const matches = (given: string): boolean => {
    const path = given.normalize();
    if (base !== "" && !isAtOrBelow(path, base)) return false;
    if (firstWild < 0 || isAtOrBelow(path, name)) return base !== "" || !path.startsWith("../");
    rest ??= picomatch(patterns.slice(firstWild).join("/"), OPTIONS);
    const below = base === "" ? path : path.slice(base.length + 1);
    for (let end = below.length; end > 0; end = below.lastIndexOf("/", end - 1)) {
      if (rest(below.slice(0, end))) return true;
    }
    return false;
  };
  return { written, negated, base, matches };
}

const OPTIONS = { dot: true, nonegate: true, windows: false };

/**
 * Whether a path is named by one of the globs and by none of the negated ones, in whatever order they stand.
 * `already` says that a path counts without being named, as the built-in notes do.
 */
export function globMatcher(written: string[]): (path: string, already?: boolean) => boolean {
  const globs = written.map(readGlob);
  const taken = globs.filter(({ negated }) => !negated);
  const dropped = globs.filter(({ negated }) => negated);
  return (path, already) =>
    (already === true || taken.some(({ matches }) => matches(path))) && !dropped.some(({ matches }) => matches(path));
}
