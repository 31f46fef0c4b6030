import type { Finding } from "../../core/model/finding.ts";
import { selectRules } from "../../lint/catalog.ts";
import { lint } from "../../lint/lint.ts";
import { withoutOuterRepository } from "./environment.ts";

/** The errors for which the commit hook would refuse what is staged at `root`. */
export async function stagedErrors(root: string): Promise<Finding[]> {
  // Rules that compare two versions of the memory ask for a log or an edit there, which a fix hook may not make.
  const rules = selectRules()
    .filter(({ compares }) => !compares)
    .map(({ name }) => name);
  const { findings } = await withoutOuterRepository(() => lint({ root, rules, staged: true, cache: false }));
  return findings.filter(({ severity, preexisting }) => severity === "error" && !preexisting);
}
