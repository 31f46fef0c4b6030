/** Writes the files that hold facts: continuity.md and the archive. */
import { type Fact, type History, type Kind, visionId, windows } from "./history.ts";
import { bullet, code, nouns, paragraph, sentence, wrapped } from "./prose.ts";
import type { Random } from "./random.ts";

const continuityLinesPerFact = 1000 / 65;

export function dateOf(stems: string[], log: number): string {
  return (stems[Math.max(0, Math.min(log, stems.length - 1))] as string).slice(0, 10);
}

function lastUse({ usedBy }: Fact): number {
  return usedBy.at(-1) as number;
}

function footer(fact: Fact, stems: string[], tier: string): string {
  const origin = fact.usedBy[0] as number;
  const fields = [
    `id: ${fact.id}`,
    `created: ${dateOf(stems, origin)}`,
    `last_used: ${dateOf(stems, lastUse(fact))}`,
    `uses: ${fact.usedBy.length}`,
    `tier: ${tier}`,
    fact.supersedes && `supersedes: ${fact.supersedes}`,
    fact.supersededBy && `superseded-by: ${fact.supersededBy}`,
    origin % 5 !== 0 && `origin: ${stems[origin]}`,
  ];
  return `<!-- ${fields.filter(Boolean).join(" | ")} -->`;
}

/** The tier as a review two logs ago would have left it, so that a few are out of date. */
function storedTier(fact: Fact, stems: string[]): string {
  if (fact.kind === "invariant") return "core";
  const age = stems.length - 1 - lastUse(fact);
  if (fact.usedBy.length === 1 && age <= windows.working) return "working";
  return age - 2 <= windows.active ? "active" : "archive-candidate";
}

function item(random: Random, fact: Fact, length: number, footerLine: string): string {
  const { chance, pick, several } = random;
  const box = fact.kind === "gap" || fact.kind === "thread" ? `[${fact.closed ? "x" : " "}] ` : "";
  const tag = fact.kind === "gap" ? "(blueprint) " : "";
  const record = fact.record ? ` (ADR-${fact.record})` : "";
  const link = pick([`→ serves: ${fact.serves}`, `→ serves: ${fact.serves}`, `Serves \`${fact.serves}\`.`]);
  const details = chance(0.15) ? several(2, 3, () => bullet(random, sentence(random), "  ")) : [];
  const text = `${box}**${tag}${fact.title}.**${record} ${paragraph(random, length - details.join("").length)}`;
  return [
    bullet(random, fact.serves ? `${text} ${link}` : text),
    ...details,
    ...(fact.kind === "gap" && chance(0.5) ? [`  - verify: \`npm test -- ${pick(nouns)}\``] : []),
    `  ${footerLine}`,
  ].join("\n");
}

export function continuity(random: Random, { stems, live }: History): string {
  const { between, chance, pick, several } = random;
  const stamp = (logsAgo: number): string => {
    const log = Math.max(0, stems.length - 1 - logsAgo);
    return `${dateOf(stems, log)} | through ${stems[log]}`;
  };
  const section = (...kinds: Kind[]): string[] =>
    live
      .filter(({ kind }) => kinds.includes(kind))
      .map((fact) => {
        const length = fact.closed ? between(700, 1900) : between(300, 1100);
        return item(random, fact, length, footer(fact, stems, storedTier(fact, stems))) + (chance(0.5) ? "\n" : "");
      });
  const text = [
    "# Continuity — parcel-network\n",
    "> What is true today. A fact ends in a footer such as\n> `<!-- id: some-id | created: YYYY-MM-DD | tier: active -->`.\n",
    "---\n\n## Project State\n",
    "- **project:** parcel-network",
    `- **status:** ${paragraph(random, 1200)}`,
    `- **last_session:** ${dateOf(stems, stems.length)} | agent: builder (${stems.at(-1)})`,
    `- **last_review:** ${stamp(12)}`,
    `- **last_invariant_check:** ${stamp(25)} (all confirmed)`,
    "\n## Architectural Invariants\n",
    ...section("invariant"),
    "\n## Key Decisions\n",
    ...section("decision"),
    "\n## Conventions\n",
    ...section("convention"),
    "\n## Open Threads\n",
    ...section("thread"),
    `\n### Blueprint — the way to \`${visionId}\`\n`,
    ...section("gap"),
    "\n### Backlog\n",
    `> ${wrapped(paragraph(random, 250), 90, "> ")}\n`,
    ...several(4, 8, () => bullet(random, `[ ] ${sentence(random)}`)),
    bullet(random, `[ ] ~~${sentence(random)}~~ **Parked** for now.`),
    "\n## Stack & Tools\n\n",
  ].join("\n");

  // Real files hold plenty of text with no footer. It makes up the rest of the length.
  let lines = text.split("\n").length;
  const rest: string[] = [];
  do {
    const entry = bullet(random, `**${pick(nouns)}:** ${code(random)} — ${paragraph(random, between(80, 300))}`);
    rest.push(entry);
    lines += entry.split("\n").length;
  } while (lines < live.length * continuityLinesPerFact);
  return `${text}${rest.join("\n")}\n`;
}

export function archive(random: Random, { stems, archived }: History): Record<string, string> {
  const files: Record<string, string> = {};
  let index = "# Archive Index\n\n> A line for each fact that has left `continuity.md`.\n\n";
  let heading = "";
  for (const fact of archived) {
    const date = dateOf(stems, Math.ceil((lastUse(fact) + windows.archive + 1) / 10) * 10);
    const quarter = `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`;
    const file = `memory/archive/${quarter}.md`;
    files[file] ??= `# Archive — ${quarter}\n`;
    if (heading !== date) files[file] += `\n## ${date} — review\n\n${wrapped(sentence(random), 90)}\n`;
    heading = date;
    const footerLine = footer(fact, stems, fact.supersededBy ? "superseded" : "archived");
    files[file] += `\n${item(random, fact, random.between(400, 1800), footerLine)}\n`;
    const reason = fact.supersededBy ? `superseded by ${fact.supersededBy}` : "faded";
    index += `- ${fact.id} — ${fact.title} — ${code(random)} and its tests — ${reason} — ${quarter}.md\n`;
  }
  return { ...files, "memory/archive/INDEX.md": index };
}
