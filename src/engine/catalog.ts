import { families, rules } from "../../rules/index.ts";
import { MemlintError } from "../model/errors.ts";
import { closest, didYouMean } from "../model/suggest.ts";
import type { Rule } from "./rule.ts";

export const ruleNames: string[] = rules.map(({ name }) => name);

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
