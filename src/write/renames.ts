import { hasId } from "../core/model/fact.ts";
import type { Rename } from "../core/model/finding.ts";
import { where } from "../core/model/position.ts";
import type { Draft } from "./draft.ts";
import { replaceAt } from "./splice.ts";

/** Writes the new names of renamed files in place of the old ones. */
export async function followRenames(draft: Draft, renames: Rename[]): Promise<void> {
  // Two links in one line may both claim a label.
  const places = new Map(renames.map((rename) => [`${where(rename)}:${rename.column}`, rename]));
  const standing = [...places.values()].filter(({ file, line, column, from }) =>
    draft.lines(file)[line - 1]?.startsWith(from, column - 1),
  );
  for (const { file, line } of standing) {
    for (const fact of draft.graph.fileAt(file)?.facts ?? []) {
      if (fact.line <= line && line <= fact.endLine) draft.reworded.add(hasId(fact) ? fact.id : fact.text);
    }
  }
  await draft.apply(standing.map((rename) => replaceAt(rename.file, rename, rename.from.length, rename.to)));
}
