import type { LintOptions } from "../../lint/commands.ts";

/**
 * The pre-commit framework runs one command for every purpose, and only its variables tell which.
 * `--from-ref` and a push name two commits. Outside a commit, as with `--all-files`, the whole layer is meant.
 */
export function modeUnderPreCommit(): Pick<LintOptions, "staged" | "range"> {
  const { PRE_COMMIT, PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, GIT_INDEX_FILE } = process.env;
  // After a checkout, the same two variables name the old branch and the new one.
  if (PRE_COMMIT !== "1" || GIT_INDEX_FILE || process.env.PRE_COMMIT_CHECKOUT_TYPE) return {};
  return { staged: false, range: from && to ? [from, to] : undefined };
}
