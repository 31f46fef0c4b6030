import type { Summary } from "../core/model/finding.ts";

/** Any error fails a run. Warnings fail it past a limit, which `limit` then names. */
export function verdictOf(
  { errors, warnings }: Summary,
  { strict, maxWarnings = Infinity }: { strict?: boolean; maxWarnings?: number },
): { fails: boolean; limit?: string } {
  if (warnings <= (strict ? 0 : maxWarnings)) return { fails: errors > 0 };
  return { fails: true, limit: strict ? "--strict allows no warning." : `--max-warnings allows ${maxWarnings}.` };
}
