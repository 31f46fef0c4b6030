import type { Context, Report } from "../../rules/rule.ts";
import type { Layer, Suppression } from "../core/model/layer.ts";
import { roleOf } from "../core/model/layout.ts";
import type { Position } from "../core/model/position.ts";
import { closest } from "../core/model/suggest.ts";

export interface Suppressions {
  silences(rule: string, report: Report): boolean;
  ran(rule: string): void;
  idle(): NonNullable<Context["idle"]>;
}

export function trackSuppressions({ files }: Layer, ruleNames: string[]): Suppressions {
  const byFile = new Map(
    files.filter(({ suppressions }) => suppressions).map(({ path, suppressions }) => [path, suppressions ?? []]),
  );
  const used = new Map<Suppression, Set<string>>();
  const ran = new Set<string>();

  const covering = (rule: string, { file, line }: Position): Suppression[] =>
    byFile
      .get(file)
      ?.filter(({ rules, lines }) => rules.includes(rule) && (!lines || (lines[0] <= line && line <= lines[1]))) ?? [];

  return {
    silences(rule, { at, about }) {
      if (byFile.size === 0) return false;
      // A finding about a fact may stand elsewhere, as `forbidden-code` does.
      const found = [...covering(rule, at), ...(typeof about === "object" ? covering(rule, about) : [])];
      for (const suppression of found) used.set(suppression, (used.get(suppression) ?? new Set<string>()).add(rule));
      return found.length > 0;
    },
    ran: (rule) => ran.add(rule),
    // A comment travels to the archive with its fact, where few rules look, and is needed again if it comes back.
    idle: () =>
      [...byFile].flatMap(([file, suppressions]) =>
        suppressions.flatMap((suppression) =>
          (suppression.rules.length > 0 ? suppression.rules : [""])
            .map((name) => ({ file, suppression, name, isKnown: ruleNames.includes(name) }))
            .filter(
              ({ name, isKnown }) =>
                !isKnown || (ran.has(name) && roleOf(file) !== "archive" && !used.get(suppression)?.has(name)),
            )
            .map((idle) => (idle.isKnown ? idle : { ...idle, suggestion: closest(idle.name, ruleNames) })),
        ),
      ),
  };
}
