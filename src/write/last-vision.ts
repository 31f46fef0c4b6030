import { posix } from "node:path";
import type { Graph } from "../core/graph/graph.ts";
import { appendToQuarter, quarterFile } from "./archive.ts";
import { indexEdits } from "./archive-index.ts";
import { carry } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { asProse } from "./prose.ts";

/** A new Vision overwrites the old one, so that is taken from the last commit, for links and logs to go on naming. */
export async function keepLastVision(draft: Draft, id: string, head: Graph | undefined, date: string): Promise<void> {
  const old = head?.vision;
  if (!old || old.id !== id) return;
  const file = quarterFile(date);
  const { created = date, lastUsed = created, uses = 0 } = old.footer ?? {};
  const by = draft.graph.vision?.id ?? "";
  const lines = old.text.split("\n");
  const block = [
    `## ${date} — superseded — from the Vision\n`,
    `- **${asProse(old.title)}**\n`,
    carry(draft, { file: old.file, lines, to: file }, { line: 1, endLine: lines.length })
      .text.replace(/^/gm, "  > ")
      .replace(/^ {2}> $/gm, "  >"),
    `\n  <!-- id: ${id} | created: ${created} | last_used: ${lastUsed} | uses: ${uses} | tier: superseded | superseded-by: ${by} -->`,
  ];
  await draft.apply([
    appendToQuarter(draft, file, block.join("\n")),
    ...indexEdits(draft, [{ fact: { ...old, supersededBy: [by] }, file: posix.basename(file) }]),
  ]);
}
