import type { Change } from "../src/core/graph/change.ts";
import type { Graph } from "../src/core/graph/graph.ts";
import type { Fact } from "../src/core/model/fact.ts";
import type { Fix, Severity } from "../src/core/model/finding.ts";
import type { Problem, Suppression } from "../src/core/model/layer.ts";
import type { Outside } from "../src/core/model/outside.ts";
import { type Position, within } from "../src/core/model/position.ts";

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

export interface Context {
  graph: Graph;
  outside: Outside;
  /** Only with `--staged` or `--range`. */
  change?: Change;
  /** A conflict or an unreadable file silences findings that it may have caused, unless it was there before a change. */
  isOldDamage?(path: string): boolean;
  /** For the last rule: each name in a suppression comment that silenced nothing, and whether a rule has it. */
  idle?: { file: string; suppression: Suppression; name: string; suggestion?: string; isKnown: boolean }[];
}

export interface Rule {
  name: string;
  severity: Severity;
  /** Its severity under the strict preset. */
  strict?: Severity;
  /** Both drop a step while the Vision is a draft. `needed` is also silent without one. */
  vision?: "needed" | "softens";
  /** It runs only with `--staged` or `--range`. */
  compares?: true;
  /** One more log can be enough to make it fire. */
  ages?: true;
  /** It is silent while a file that could hold these cannot be read, since its findings would be guesses. */
  needs?: ("facts" | "logs")[];
  /** It judges one state by `outside`, which for the parent of a change is gathered only if such a rule fired. */
  looksOutside?: true;
  /** `--fix` can repair it. */
  fixes?: true;
  check(context: Context): Iterable<Report>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}

/** An error that the reader finds while it parses a file. */
export function defineReadingRule(name: Problem["rule"]): Rule {
  return {
    name,
    severity: "error",
    *check({ graph }) {
      for (const { path, problems } of graph.layer.files) {
        for (const problem of problems ?? []) {
          if (problem.rule === name)
            yield {
              at: within({ file: path }, problem),
              about: problem.id,
              key: problem.key,
              message: problem.message,
            };
        }
      }
    },
  };
}
