import { logPath } from "../core/model/layout.ts";
import { timeOf } from "../core/model/log.ts";
import { asProse } from "./prose.ts";
import type { Edit } from "./splice.ts";

export interface NewLog {
  name: string;
  summary: string;
  agent?: string;
  /** A section of its own between the summary and the references. */
  section?: string;
  /** The entries under Memory References, by label. */
  references: Record<string, string[]>;
}

export function logEdit({ name, summary, agent, section, references }: NewLog): Edit {
  const entries = Object.entries(references)
    .filter(([, ids]) => ids.length > 0)
    .map(([label, ids]) => `- ${label}: ${ids.join(", ")}`);
  const blocks = [
    `# Session (${timeOf(name)?.toISOString()})`,
    agent && `**Agent:** ${asProse(agent)}`,
    "## Summary",
    ...summary.split(/\n\s*\n/).map(asProse),
    section,
    "## Memory References",
    entries.join("\n") || "- (none)",
  ];
  return { file: logPath(name), whole: `${blocks.filter(Boolean).join("\n\n")}\n` };
}
