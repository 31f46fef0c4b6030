import { familyOf, selectRules } from "../engine/catalog.ts";
import { packageFile } from "../host/package.ts";
import type { RulePage } from "../model/view.ts";
import { oneLine } from "../model/words.ts";

/** The pages of a rule, of a family, or of all rules. */
export function explain(name?: string): RulePage[] {
  return selectRules(name === undefined ? [] : [name]).map((rule) => {
    const family = familyOf(rule);
    const page = packageFile(`rules/${family}/${rule.name}.md`);
    const summary = oneLine(page.split("\n\n")[1] ?? "");
    return {
      name: rule.name,
      family,
      severity: rule.severity,
      fixable: rule.fixes === true,
      compares: rule.compares === true,
      summary,
      page,
    };
  });
}
