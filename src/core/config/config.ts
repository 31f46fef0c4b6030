import type { VerifySettings } from "../../verify/options.ts";
import type { Severity } from "../model/finding.ts";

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
  verify?: VerifySettings;
}
