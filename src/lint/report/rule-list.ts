import { groupBy } from "../../core/model/lists.ts";
import type { Colors } from "../../core/model/terminal.ts";
import type { RulePage } from "../explain.ts";

export function traitsOf({ severity, fixable, compares, onlyStrict }: RulePage): string {
  return [severity, onlyStrict && "strict preset only", fixable && "--fix", compares && "--staged and --range only"]
    .filter(Boolean)
    .join(", ");
}

/** One rule's page, or a list of several. */
export function renderRules(rules: RulePage[], colors: Colors): string {
  const [only] = rules;
  if (only && rules.length === 1)
    return only.page.replace(/^.*/, (title) => `${colors.bold(title)} (${only.family}: ${traitsOf(only)})`);
  const sections = [...groupBy(rules, ({ family }) => family)].map(([family, members]) =>
    [
      colors.bold(family),
      ...members.map(
        ({ name, severity, summary }) => `  ${name.padEnd(23)} ${colors.dim(severity.padEnd(8))} ${summary}`,
      ),
    ].join("\n"),
  );
  return `${sections.join("\n\n")}\n\n\`memlint explain RULE\` shows a rule's page.`;
}
