import { claimants, patternOf } from "../../src/core/graph/guards.ts";
import type { Answer } from "../../src/core/model/code.ts";
import { type Claim, type CodeClaim, isCodeClaim } from "../../src/core/model/fact.ts";
import { CONFIG } from "../../src/core/model/layout.ts";
import { topOf, within } from "../../src/core/model/position.ts";
import { defineRule } from "../rule.ts";

interface Cause {
  key: string;
  glob?: string;
  message: string;
}

export default defineRule({
  name: "dead-claim",
  severity: "warning",
  formerly: "forbidden-code",
  looksOutside: true,
  needsPerson: "drift",
  *check({ graph, outside }) {
    for (const fact of claimants(graph)) {
      for (const claim of fact.claims ?? []) {
        const answer = isCodeClaim(claim) && outside.claims.get(claim);
        const causes = answer ? faultsOfSearch(claim, answer) : claim.kind === "unclear" ? faultsOfForm(claim) : [];
        // Where git can say what became of a glob's files, stale-reference does.
        const isStale = (glob: string | undefined): boolean =>
          outside.stale.some(
            ({ form, file, text }) =>
              form === "glob" && file === fact.file && glob?.replace(/^\.?\//, "").startsWith(text),
          );
        for (const { glob, ...cause } of causes)
          if (!isStale(glob)) yield { at: within(fact, claim), about: fact, ...cause };
      }
    }
    for (const glob of outside.idleCodeGlobs) {
      const message = `The "code" glob \`${glob}\` matches no file, so it finds no tags. ${adviceOn(glob)}`;
      yield { at: topOf(CONFIG), key: glob, message };
    }
  },
});

function faultsOfForm({ word, misspelt, isFlattened }: Claim & { kind: "unclear" }): Cause[] {
  if (misspelt) return [{ key: misspelt, message: `${misspelt}: is no key, so this checks nothing. Write ${word}:.` }];
  if (isFlattened) {
    const message = `This ${word}: claim is part of a sentence, so it checks nothing. Make it a sub-bullet of its own.`;
    return [{ key: `flattened ${word}`, message }];
  }
  // A `verify:` with no command is `unverified-gap`'s to report.
  const message = `This claim checks nothing. Write it as: ${word}: \`TEXT\` in \`GLOB\`.`;
  return word === "verify" ? [] : [{ key: "unclear", message }];
}

function faultsOfSearch(claim: CodeClaim, { fault, idleGlobs, isEmpty, unread, matches }: Answer): Cause[] {
  const key = claim.pattern;
  const subject = `${claim.kind}: ${patternOf(claim)}`;
  if (fault) return [{ key, message: `${subject} cannot be checked: ${fault}` }];
  // A `require:` with no file at all is broken, and that is `required-code`'s to report.
  if (isEmpty && claim.kind === "require") return [];

  const causes: Cause[] = idleGlobs.map((glob) => ({
    glob,
    key: `${key} ${glob}`,
    message: `\`${glob}\` matches no file, so ${subject} checks nothing there. ${adviceOn(glob)}`,
  }));
  if (isEmpty && causes.length === 0) {
    causes.push({ key, message: `The globs with \`!\` take every file away, so ${subject} checks nothing.` });
  }
  const [first] = unread;
  if (first && (claim.kind === "forbid" || matches.length === 0)) {
    const others = unread.length > 1 ? ` and ${unread.length - 1} more` : "";
    causes.push({
      key: `${key} unread`,
      message: `${subject} was not checked in ${first.file}${others}: ${first.fault}`,
    });
  }
  return causes;
}

function adviceOn(glob: string): string {
  if (!glob.includes("/")) return `Globs start at the root. For any folder, write \`**/${glob}\`.`;
  return "Globs start at the root, and skip memory and what git ignores.";
}
