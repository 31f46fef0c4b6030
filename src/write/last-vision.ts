import { posix } from "node:path";
import { textOf } from "../core/load/files.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { withoutMasks } from "../core/model/masks.ts";
import { readOne } from "../core/model/source.ts";
import { oneLine } from "../core/model/words.ts";
import { parseFile } from "../core/parse/file.ts";
import { appendToQuarter, quarterFile } from "./archive.ts";
import { indexEdits } from "./archive-index.ts";
import { carry } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { writtenFooter } from "./footers.ts";
import { quoted } from "./markdown.ts";
import { asProse } from "./prose.ts";

/**
 * A new Vision overwrites the old one, which links and logs still name. This copies the old one, with its footer,
 * from the last commit to the archive, where the caller marks it as superseded.
 */
export async function keepLastVision(
  draft: Draft,
  id: string,
  head: OpenLayer | undefined,
  date: string,
): Promise<void> {
  const old = head?.graph.vision;
  if (!head || !old?.footer || old.id !== id) return;
  // The graph's text is masked.
  const source = textOf(readOne(head.source, old.file));
  if (typeof source !== "string") return;
  const { facts } = parseFile(old.file, "vision", source, (_key, parse) => parse());
  const lines = (facts?.find(({ kind }) => kind === "vision")?.text ?? "").split("\n");

  const file = quarterFile(date);
  const { text } = carry(draft, { file: old.file, lines, to: file }, { line: 1, endLine: lines.length });
  const block = [
    `## ${date} — superseded — from the Vision`,
    `- **${asProse(withoutMasks(old.title))}**`,
    quoted(text, "  "),
    `  ${oneLine(writtenFooter(source.split("\n"), old.footer).source.replace(/\n[ \t>]*/g, " "))}`,
  ];
  const fact = { ...old, supersededBy: [draft.graph.vision?.id ?? ""] };
  await draft.apply([
    appendToQuarter(draft, file, block.join("\n\n")),
    ...indexEdits(draft, [{ fact, file: posix.basename(file) }]),
  ]);
}
