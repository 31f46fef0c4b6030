import type { Diagnosis } from "../../core/model/finding.ts";

/**
 * One for each finding, in order, and no two alike, since GitLab shows equal ones as one. They hold no line, so they
 * outlast edits around the finding. The prefix keeps two layers of one repository apart.
 */
export function fingerprints(findings: Diagnosis[], prefix: string): string[] {
  // Loaded on first use: it is slow to start, and a plain lint may not need it.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const repeats = new Map<string, number>();
  const result = findings.map(() => "");
  // Old findings are numbered first, so that a new one above them does not take their place.
  const oldFirst = [...findings.entries()].sort(([, a], [, b]) => Number(!a.preexisting) - Number(!b.preexisting));
  for (const [index, { identity }] of oldFirst) {
    const repeat = (repeats.get(identity) ?? 0) + 1;
    repeats.set(identity, repeat);
    result[index] = createHash("sha256")
      .update(JSON.stringify([prefix, identity, repeat]))
      .digest("hex")
      .slice(0, 32);
  }
  return result;
}
