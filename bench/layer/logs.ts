/** Writes session logs, with reference sections in the many forms that agents use. */
import { type Fact, type History, visionId } from "./history.ts";
import { aside, bullet, fence, headline, paragraph, sentence, table, wrapped } from "./prose.ts";
import type { Random } from "./random.ts";

export interface References {
  created: Pick<Fact, "id" | "supersedes">[];
  used: string[];
}

const useLabels = ["Referenced", "Referenced", "Referenced", "Referenced/updated", "Relied on", "Read (unchanged)"];
const headings = ["Changes", "Findings", "Why", "Checks", "What is left", "Risks"];

function block(random: Random): string {
  const { between, chance, several } = random;
  const roll = between(0, 99);
  if (roll < 2) return fence(random);
  if (roll < 5) return table(random);
  if (roll < 12) return several(2, 4, (at) => `${at + 1}. ${wrapped(sentence(random), 90, "   ")}`).join("\n");
  if (roll < 55) return wrapped(`**${headline(random)}:** ${paragraph(random, between(150, 600))}`, between(84, 104));
  const entry = (): string[] => [
    bullet(random, `${chance(0.4) ? `**${headline(random)}** — ` : ""}${paragraph(random, between(60, 260))}`),
    ...(chance(0.08) ? several(1, 3, () => bullet(random, sentence(random), "  ")) : []),
  ];
  return several(2, 6, entry).flat().join("\n");
}

function referenceSection(random: Random, { created, used }: References): string {
  const { chance, pick } = random;
  const quote = pick(["", "`", "`"]);
  const bold = pick(["", "", "**"]);
  const name = (id: string): string => `${quote}${id}${quote}${chance(0.5) ? ` (${aside(random)})` : ""}`;
  const entry = (label: string, text: string): string => bullet(random, `${bold}${label}:${bold} ${text}`);
  const entries = [
    ...created.map(({ id }) => entry("Created", `${quote}${id}${quote} (tier: working — ${aside(random)})`)),
    ...created.flatMap(({ id, supersedes }) => (supersedes ? entry("Superseded", `${supersedes} → ${id}`) : [])),
  ];
  if (chance(0.15)) entries.push(...used.map((id) => bullet(random, name(id))));
  else if (used.length > 0) entries.push(entry(pick(useLabels), used.map(name).join(pick([", ", ", ", "; "]))));
  if (chance(0.25)) entries.push(entry("Reactivated", "(none)"));
  if (entries.length === 0 || chance(0.3)) entries.push(entry("Note", `(${sentence(random)})`));
  const heading = chance(0.95)
    ? "## Memory References"
    : pick(["### Memory references", "## Memory References (late)"]);
  return `${heading}\n${pick(["", "\n"])}${entries.join("\n")}\n`;
}

export function log(random: Random, stem: string, references: References): string {
  const { between, chance, pick } = random;
  const time = stem.replace(/-(\d\d)(\d\d)(\d\d)$/, "T$1:$2:$3.000Z");
  const length = chance(0.1) ? between(5000, 9000) : between(1200, 4900);
  let text = `# Session (${time})\n\n**Agent:** ${pick(["builder", "reviewer", "planner"])}\n\n## Summary\n\n`;
  text += `${wrapped(paragraph(random, between(150, 450)), 96)}\n\n`;
  while (text.length < length) text += `${chance(0.35) ? `## ${pick(headings)}\n\n` : ""}${block(random)}\n\n`;
  return text + referenceSection(random, references);
}

export function logs(random: Random, { stems, live, archived }: History): Record<string, string> {
  const references = stems.map((): References => ({ created: [], used: random.chance(0.3) ? [visionId] : [] }));
  for (const fact of [...live, ...archived]) {
    const [first, ...later] = fact.usedBy.map((index) => references[index]);
    first?.created.push(fact);
    for (const { used } of later as References[]) used.push(fact.id);
  }
  return Object.fromEntries(
    stems.map((stem, index) => [`memory/sessions/${stem}.md`, log(random, stem, references[index] as References)]),
  );
}
