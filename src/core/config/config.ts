import type { Severity } from "../model/finding.ts";
import type { OptionTable } from "../model/options.ts";

/** The contents of `.memlint.json`. */
export interface Config {
  preset?: "default" | "strict";
  rules?: Record<string, Severity | "off">;
  /** Globs of the source files that may carry `serves:` tags. */
  code?: string[];
  /** Globs that add notes to the built-in ones, or with `!` take some away. */
  notes?: string[];
  /** The same for files that each hold one decision record. */
  records?: string[];
  verify?: object;
}

/** What may stand in the sections that belong to a feature. Each feature has its own section checked. */
export interface Sections {
  rules?: string[];
  verify?: OptionTable;
}
