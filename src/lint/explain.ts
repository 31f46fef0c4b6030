import { packageFile } from "../core/host/package.ts";
import type { Severity } from "../core/model/finding.ts";
import { oneLine } from "../core/model/words.ts";
import { familyOf, selectRules } from "./catalog.ts";

export interface RulePage {
  name: string;
  family: string;
  severity: Severity;
  fixable: boolean;
  /** It runs only with `--staged` or `--range`. */
  compares: boolean;
  /** It runs only under the strict preset. */
  onlyStrict: boolean;
  /** The page's first paragraph. */
  summary: string;
  page: string;
}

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
      onlyStrict: rule.onlyStrict === true,
      summary,
      page,
    };
  });
}
