import type { VerifySettings } from "../../verify/options.ts";
import type { Severity } from "../model/finding.ts";

/** The contents of `.memlint.json`. */
export interface Config {
  preset?: "default" | "strict";
  rules?: Record<string, Severity | "off">;
  /** Globs of the source files that may carry `serves:` tags. */
  code?: string[];
  verify?: VerifySettings;
}
