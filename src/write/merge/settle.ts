import { readBlobs } from "../../core/host/git-source.ts";
import { asGitMerged, conflictsIn } from "../../core/host/merges.ts";
import type { Repository } from "../../core/host/repository.ts";
import { refusal } from "../../core/model/errors.ts";
import { hasProblem } from "../../core/model/layer.ts";
import { roleOf } from "../../core/model/layout.ts";
import { decode, normalized } from "../../core/model/source.ts";
import type { Draft } from "../draft.ts";
import type { Edit } from "../splice.ts";
import { isMergeable, mergeTexts } from "./file.ts";
import { sidesOfMarked } from "./markers.ts";
import { mapSides, type Sides } from "./sides.ts";

/**
 * Merges by id the files in which git stopped at a conflict. `undecided` are thread files that one side changed and the
 * other archived, for which git writes no markers.
 */
export async function settleConflicts(
  draft: Draft,
  repository: Repository,
): Promise<{ settled: number; undecided: string[] }> {
  const hasMarkers = draft.graph.layer.files.some((file) => hasProblem(file, "conflict"));
  const unmerged = conflictsIn(repository, "--unmerged");
  // A file that was added with its markers is no longer unmerged, but git remembers its versions.
  const conflicts = new Map([...(hasMarkers ? conflictsIn(repository, "--resolve-undo") : []), ...unmerged]);
  const archived = new Set(draft.graph.archived.map(({ id }) => id));
  const edits: Edit[] = [];
  const undecided: string[] = [];

  for (const [path, { base, ours, theirs }] of conflicts) {
    const stored = isMergeable(path) ? draft.stored(path) : null;
    if (stored === null) continue;
    const text = normalized(stored);
    const versions = mapSides({ base, ours, theirs }, (blob) => (blob ? textOf(repository, path, blob) : ""));
    const marked = sidesOfMarked(text);
    if (marked) {
      // Someone has begun to settle it by hand. Taking the two sides from the markers keeps their work.
      const isEdited = text !== normalized(asGitMerged(repository, path));
      const sides: Sides<string> = isEdited ? { ...versions, ours: marked.ours, theirs: marked.theirs } : versions;
      const merged = mergeTexts(path, sides).text;
      if (withoutLabels(merged) !== withoutLabels(text)) edits.push(rewritten(draft, path, merged));
    } else if (unmerged.has(path) && roleOf(path) === "thread" && base && !(ours && theirs)) {
      // An earlier fix may have brought it back from the archive already.
      if (!draft.graph.fileAt(path)?.facts?.every(({ id }) => archived.has(id))) continue;
      const merged = mergeTexts(path, { ...versions, [ours ? "ours" : "theirs"]: text });
      if (merged.text.trim() === "") edits.push({ file: path, whole: null });
      else undecided.push(path);
    }
  }
  await draft.apply(edits);
  return { settled: edits.length, undecided };
}

function withoutLabels(text: string): string {
  return text.replace(/^(<{7}|>{7}) .*/gm, "$1");
}

function textOf(repository: Repository, path: string, blob: string): string {
  const [content] = readBlobs(repository, [blob]);
  const text = content && !("fault" in content) ? decode(content) : undefined;
  if (text === undefined) throw refusal(`One version of ${path} cannot be read. Merge it by hand.`);
  return normalized(text);
}

/** Gives a file a new text, and keeps its line ends and byte order mark. */
export function rewritten(draft: Draft, file: string, text: string): Edit {
  if (draft.stored(file) === null) return { file, whole: text };
  return { file, start: { line: 1, column: 1 }, end: { line: draft.lines(file).length + 1, column: 1 }, text };
}
