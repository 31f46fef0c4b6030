import type { Commit } from "../host/history.ts";
import type { Answer, Query } from "../model/code.ts";
import type { Target } from "../model/fact.ts";
import { CONTINUITY } from "../model/layout.ts";
import type { Tag } from "../model/outside.ts";
import { topOf } from "../model/position.ts";
import { findServes } from "../parse/serves.ts";

const COMMENT = /(?:^|\s)(?:\/\/+!?|\/\*+|#+|--|<!--|\{\/\*|\(\*|"""|''')|^\s*(?:\*|;+|%+|')(?=\s)/;

type TargetInLine = Omit<Target, "line">;

/** Asks for the `serves:` comments in the files that the `code` globs match. */
export function tagQuery(globs: string[]): Query {
  return { kind: "text", patterns: ["serves:", "Serves:", "SERVES:"], globs, untracked: true, read: safeTargetsIn };
}

export function tagsIn(answer: Answer | undefined): Tag[] {
  return (answer?.matches ?? []).map(({ value, ...at }) => ({
    ...at,
    targets: (value as TargetInLine[]).map((target) => ({ ...target, line: at.line })),
  }));
}

/** Source lines are not masked. The scanner takes long to load, so it sees only those with a word that could be a token. */
async function safeTargetsIn(line: string): Promise<TargetInLine[] | undefined> {
  const targets = targetsIn(line);
  if (!targets?.some(({ id }) => id.length >= 16 && /[\dA-Z]/.test(id))) return targets;
  const { findSensitive } = await import("../secrets/scan.ts");
  return targetsIn((await findSensitive(line)).masked);
}

function targetsIn(text: string): TargetInLine[] | undefined {
  const comment = COMMENT.exec(text);
  if (!comment) return undefined;
  const start = comment.index + comment[0].length;
  const targets = findServes(text)
    .filter(
      ({ offset }) =>
        offset >= start && /^serves:/i.test(text.slice(offset)) && !/[`"']$/.test(text.slice(start, offset)),
    )
    .flatMap(({ offset: keyword, targets }) =>
      targets.map(({ offset, meant, ...target }): TargetInLine => {
        // A comment that opens with the lower-case word is a tag and nothing else.
        const isTag = /^[\s@]*serves:/.test(text.slice(start, keyword + 7));
        return { ...target, meant: meant === "doubtful" && isTag ? "certain" : meant, column: offset + 1 };
      }),
    );
  return targets.length > 0 ? targets : undefined;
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
