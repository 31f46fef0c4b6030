import { posix } from "node:path";
import type { Severity } from "../../core/model/finding.ts";
import type { Position } from "../../core/model/position.ts";

/** What the CI formats need to know besides the findings. */
export interface CiContext {
  /** The root, relative to the git root: empty, or ending in a slash. */
  prefix: string;
  version: string;
  /** `page` is the rule's page, in Markdown. */
  rules: { name: string; severity: Severity; summary: string; page: string }[];
}

export function repositoryPath({ file }: Position, { prefix }: CiContext): string {
  return posix.join(prefix, file);
}
