/** Writes the files that do not grow with the logs: the Vision, the policy, decision records and plain prose. */
import { dateOf } from "./facts.ts";
import { type History, visionId, windows } from "./history.ts";
import { bullet, headline, paragraph, sentence, wrapped } from "./prose.ts";
import type { Random } from "./random.ts";

const policy = `# Decay policy

> Every window counts session logs.

## Windows
- working_window:  ${windows.working}   # how long a new fact is on trial
- active_window:   ${windows.active}
- archive_window:  ${windows.archive}  # unused for longer → archive

## Reviews
- review_every: 10
- verify_invariants_every: 40
- thread_stale_window: 40

## Auto-core
- enabled: false
`;

const recordSample = `\`\`\`markdown
## ADR-NNNN — Title
**Status:** Proposed · **Date:** YYYY-MM-DD
<!-- id: adr-NNNN | status: proposed | formalizes: some-fact -->
\`\`\``;

export function documents(random: Random, { stems, live }: History): Record<string, string> {
  const start = dateOf(stems, 0);
  const prose = (length: number): string => wrapped(paragraph(random, length), 92);
  const list = (): string => random.several(3, 5, () => bullet(random, sentence(random))).join("\n");
  const chapters = (count: number): string[] =>
    random.several(count, count, () => `## ${headline(random)}\n\n${prose(400)}\n\n${list()}`);
  const file = (...blocks: string[]): string => `${blocks.join("\n\n")}\n`;
  const records = live
    .filter(({ record }) => record)
    .map(({ id, title, record }) =>
      [
        `## ADR-${record} — ${title}`,
        `**Status:** Accepted · **Date:** ${start} · **Serves:** ${visionId}`,
        `<!-- id: adr-${record} | status: accepted | formalizes: ${id} -->`,
        `\n**Context.** ${prose(600)}\n\n**Consequences.**\n${list()}`,
      ].join("\n"),
    );
  return {
    "memory/vision.md": file(
      "# Vision — any parcel, anywhere, with no surprises",
      `> ${wrapped(paragraph(random, 250), 90, "> ")}\n>
> <!-- id: ${visionId} | created: ${start} | last_used: ${start} | uses: 1 | tier: core -->`,
      `## Elevator statement\n\n${prose(250)}`,
      `## Current-state context\n\n${prose(900)}`,
      `## Success criteria\n\n${list()}`,
      `## Non-goals\n\n${list()}`,
    ),
    "memory/decay-policy.md": policy,
    "memory/instructions.md": file("# Instructions", ...chapters(6)),
    "memory/PROTOCOL.md": file("# Protocol", ...chapters(10)),
    "memory/smoke-test.md": file("# Smoke test", ...chapters(2)),
    "docs/arch-decisions/ADR.md": file("# Decision records", recordSample, ...records),
    ".agent/version.md": "# Memory version\n\n- **version:** 4.0.0\n",
  };
}
