import { packageFile } from "../core/host/package.ts";
import { oneLine } from "../core/model/words.ts";
import type { RulePage } from "../trace/model.ts";
import { familyOf, selectRules } from "./catalog.ts";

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
