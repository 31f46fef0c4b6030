import { families, rules } from "../../rules/index.ts";
import type { Rule } from "../../rules/rule.ts";
import { MemlintError } from "../core/model/errors.ts";
import { closest, didYouMean } from "../core/model/suggest.ts";

export const ruleNames: string[] = rules.map(({ name }) => name);

/** The rule that made a finding. */
export function ruleOf({ rule }: { rule: string }): Rule {
  return byName.get(rule) as Rule;
}

const byName = new Map(rules.map((rule) => [rule.name, rule]));

export function familyOf(rule: Rule): string {
  return Object.keys(families).find((family) => families[family]?.includes(rule)) ?? "";
}

/** The rules with these names, or of these families. All of them when there is no name. */
export function selectRules(names: string[] = []): Rule[] {
  const known = [...ruleNames, ...Object.keys(families)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new MemlintError(
      `There is no rule ${unknown}.${didYouMean(closest(unknown, known)) || " `memlint explain` lists them."}`,
    );
  }
  return names.length === 0
    ? rules
    : rules.filter((rule) => names.includes(rule.name) || names.includes(familyOf(rule)));
}
