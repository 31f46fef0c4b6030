import type { Change } from "../src/core/graph/change.ts";
import type { Graph } from "../src/core/graph/graph.ts";
import type { Fact } from "../src/core/model/fact.ts";
import type { Fix, Severity } from "../src/core/model/finding.ts";
import type { Problem, Suppression } from "../src/core/model/layer.ts";
import type { DroppedGuard, Outside } from "../src/core/model/outside.ts";
import type { Position } from "../src/core/model/position.ts";
import type { Sensitive } from "../src/core/model/sensitive.ts";

export interface Report {
  /** Where the fix goes. */
  at: Position;
  /** The item at fault, or just its id. */
  about?: Fact | string;
  /** The other id or key involved. It must not change when lines move or logs are added. */
  key?: string;
  /** Tells it from others with the same key when lines move. It is never shown or stored. */
  quote?: string;
  message: string;
  related?: { at: Position; message: string }[];
  fix?: Fix;
  /** It is a warning at most. */
  doubtful?: boolean;
}

export type Masked = Sensitive & Position;

/** A fact that a merge dropped, as `revision` has it. `merge` is absent until the merge is committed. */
export interface LostFact {
  fact: Fact;
  revision: string;
  merge?: string;
  /** A finished rebase, squash or cherry-pick dropped it. */
  isRewrite?: boolean;
}

export interface Context {
  graph: Graph;
  outside: Outside;
  /** Only with `--staged` or `--range`. */
  change?: Change;
  /** The invariants and claims that the change takes away or weakens. */
  dropped?: DroppedGuard[];
  /** Only when the change is a merge, or holds one. */
  lost?: LostFact[];
  /** Credentials in files that are not memory: those that a change adds to configuration, or `--scan-files` finds. */
  credentials?: Masked[];
  /** A conflict or an unreadable file silences findings that it may have caused, unless it was there before a change. */
  isOldDamage?(path: string): boolean;
  /** For the rule that judges suppressions: each name in a suppression comment that silenced nothing, and whether a rule has it. */
  idle?: { file: string; suppression: Suppression; name: string; suggestion?: string; isKnown: boolean }[];
}

export interface Rule {
  name: string;
  severity: Severity;
  /** Its severity under the strict preset. */
  strict?: Severity;
  /** It runs only under the strict preset, or when the configuration gives it a severity. */
  onlyStrict?: true;
  /** While the Vision is a draft, an error becomes a warning and a warning an info. `needed` is also silent with no Vision. */
  vision?: "needed" | "softens";
  /** It runs only with `--staged` or `--range`. */
  compares?: true;
  /** One more log can be enough to make it fire. */
  ages?: true;
  /** Its findings are left to the review, so a change never introduces one. */
  neverNew?: true;
  /** It is silent while a file that could hold these cannot be read, since its findings would be guesses. */
  needs?: ("facts" | "logs")[];
  /** It reads `outside`. That is costly, so it is gathered for the parent of a change only if such a rule fired. */
  looksOutside?: true;
  /** It reads `outside.stale`, which takes the history of the code or a change to it. */
  needsHistory?: true;
  /** The text format shows findings with the same message once, and lists their other places. */
  foldsRepeats?: true;
  /** `--fix` can repair it. */
  fixes?: true;
  /** Its findings are housekeeping, which the text format folds into one line that ends with this advice. */
  routine?: string;
  /** Only a person can settle its findings, so the review lists them, under this label. */
  needsPerson?: "drift" | "contradiction";
  /** Neither a baseline nor a conflict in the file can silence it. */
  neverAccepted?: true;
  /** The rule that once reported its findings. A baseline may still hold them under that name. */
  formerly?: string;
  /**
   * No writer may cause one of its errors. While there is one already, `moves` also refuses the writers that move text,
   * and `all` refuses every writer.
   */
  stopsEdits?: "if-caused" | "moves" | "all";
  /** Its findings are masked values. A change is judged by the values themselves, in whichever file they stand. */
  reportsMasked?: true;
  /** It needs `idle`, and so the results of all other rules. */
  judgesSuppressions?: true;
  check(context: Context): Iterable<Report>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}

/** The faults of one kind that were found while the files were parsed. */
export function readingProblems(graph: Graph, kind: Problem["kind"]): Report[] {
  return graph.layer.files
    .filter(({ problems }) => problems)
    .flatMap(({ path, role, problems = [] }) => problems.map((problem) => ({ ...problem, role, file: path })))
    .filter((problem) => problem.kind === kind)
    .map(({ file, role, line, column, id, key, message }) => ({
      at: { file, line, column },
      about: id,
      key,
      message,
      // Records were not written for memlint, so reading a folder of them brings no error.
      doubtful: role === "record",
    }));
}
