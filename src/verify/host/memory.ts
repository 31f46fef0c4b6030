import droppedGuard from "../../../rules/altitude/dropped-guard.ts";
import { noMemory } from "../../core/host/root.ts";
import { messageOf } from "../../core/model/errors.ts";
import type { Finding } from "../../core/model/finding.ts";
import { selectRules } from "../../lint/catalog.ts";
import { lint } from "../../lint/lint.ts";
import { withoutOuterRepository } from "./environment.ts";

/** The errors for which the commit hook would refuse what is staged at `root`, and the guards that it drops. */
export async function stagedErrors(root: string): Promise<Finding[]> {
  // The other rules that compare two versions of the memory ask for a log or an edit there, which a fix hook may not make.
  const rules = selectRules()
    .filter((rule) => !rule.compares || rule === droppedGuard)
    .map(({ name }) => name);
  try {
    const { findings } = await withoutOuterRepository(() => lint({ root, rules, staged: true, cache: false }));
    return findings.filter(
      ({ rule, severity, preexisting }) => (severity === "error" || rule === droppedGuard.name) && !preexisting,
    );
  } catch (error) {
    // A project with no layer and no notes has nothing that binds a repair.
    if (messageOf(error) === noMemory(root).message) return [];
    throw error;
  }
}
