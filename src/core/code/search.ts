import picomatch from "picomatch";
import type { Commit } from "../host/history.ts";
import type { Claim, Target } from "../model/fact.ts";
import { CONTINUITY, isLayerPath } from "../model/layout.ts";
import type { Tag } from "../model/outside.ts";
import { topOf } from "../model/position.ts";
import type { FileSource, Match, Search } from "../model/source.ts";
import { findServes } from "../parse/serves.ts";

/** A glob that names a folder means all that is in it, and one that starts with `!` takes files away. */
function searchGlobs(
  source: FileSource,
  written: string[],
  search: Omit<Search, "within">,
): Match[] | { fault: string } {
  const globs = written.map((glob) => glob.replace(/^(!?)\.?\/|\/$/g, "$1").replace(/^\.?$/, "**"));
  const [taken, dropped] = [
    globs.filter((glob) => glob[0] !== "!"),
    globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1)),
  ];
  if (taken.some((glob) => glob.split("/").includes(".."))) return { fault: "its glob leaves the root." };
  if (taken.length === 0) return [];
  const withContents = (list: string[]): string[] =>
    list.flatMap((glob) => (picomatch.scan(glob).isGlob ? [glob] : [glob, `${glob}/**`]));
  const isMatch = picomatch(withContents(taken), { dot: true, ignore: withContents(dropped) });
  const found = source.search({
    ...search,
    within: taken.map((glob) => picomatch.scan(glob, { unescape: true }).base),
  });
  return "fault" in found ? found : found.filter(({ file }) => isMatch(file) && !isLayerPath(file));
}

export function forbiddenMatches(
  source: FileSource,
  { pattern, regex, globs }: Claim & { kind: "forbid" },
): Match[] | { fault: string } {
  if (pattern.includes("••"))
    return { fault: "it holds a secret or personal data, which is masked. Match it with an expression." };
  // git would take these for the plain letter, and the claim would quietly check something else.
  const foreign = regex && /(?<!\\)(?:\\\\)*(\\[dD]|\(\?)/.exec(pattern)?.[1];
  if (foreign) return { fault: `${foreign} is not POSIX. Use [0-9] for a digit, and plain ( ) for a group.` };
  return searchGlobs(source, globs, { pattern, regex });
}

const COMMENT = /(?:^|\s)(?:\/\/+!?|\/\*+|#+|--|<!--|\{\/\*|\(\*|"""|''')|^\s*(?:\*|;+|%+|')(?=\s)/;

/** The `serves:` comments in the files that the `code` globs match. */
export function codeTags(source: FileSource, globs: string[]): Tag[] {
  const found = searchGlobs(source, globs, { pattern: "[Ss]erves:|SERVES:", regex: true, untracked: true });
  return ("fault" in found ? [] : found).flatMap(({ file, line, column, text }) => {
    const comment = COMMENT.exec(text);
    if (!comment) return [];
    const start = comment.index + comment[0].length;
    const targets = findServes(text)
      .filter(
        ({ offset }) =>
          offset >= start && /^serves:/i.test(text.slice(offset)) && !/[`"']$/.test(text.slice(start, offset)),
      )
      .flatMap(({ offset: keyword, targets }) =>
        targets.map(({ offset, meant, ...target }): Target => {
          // A comment that opens with the lower-case word is a tag and nothing else.
          const isTag = /^[\s@]*serves:/.test(text.slice(start, keyword + 7));
          return { ...target, meant: meant === "doubtful" && isTag ? "certain" : meant, line, column: offset + 1 };
        }),
      );
    return targets.length > 0 ? [{ file, line, column, targets }] : [];
  });
}

/** A commit has no place in a file, so its tag stands at the top of `continuity.md`, where the id is missing. */
export function commitTags(commits: Commit[]): Tag[] {
  return commits.map(({ hash, subject, serves }) => ({
    ...topOf(CONTINUITY),
    commit: { hash, subject },
    targets: serves
      .flatMap((value) => findServes(`serves: ${value}`)[0]?.targets ?? [])
      .map(({ offset: _, ...target }) => ({ ...target, line: 1, column: 1 })),
  }));
}
