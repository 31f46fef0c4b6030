import type { Graph } from "../../graph/graph.ts";
import type { Comparison } from "../../host/comparison.ts";
import { type FileChange, pastOf } from "../../host/past.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { NameInFile, StaleName } from "../../model/name.ts";
import { namesIn } from "./check.ts";
import { canDefine } from "./definitions.ts";
import { withFates } from "./fate.ts";
import { unresolvedAmong } from "./paths.ts";
import { codeAmong, findWitnesses, withoutExcuses } from "./presence.ts";
import { prove } from "./proof.ts";
import { followAcross, saysItExists, trailsOf } from "./writings.ts";

/**
 * The names that a change breaks: they resolved before it and do not after it. That needs no history,
 * and the rest of the code is searched only for a name that the change took out of a file.
 */
export function brokenByChange(layer: OpenLayer, parents: Graph[], comparison: Comparison): StaleName[] {
  const byParent = comparison.parents.map(({ differences }) => {
    const changes = [...differences]
      .filter(([path]) => !path.startsWith("../"))
      .map(([path, { before, after }]) => ({ path, before: before?.blob, after: after?.blob }));
    return new Map(brokenBy(layer, comparison, changes).map((stale) => [placeOf(stale), stale]));
  });
  if (byParent.length === 1) return [...(byParent[0]?.values() ?? [])];

  // A merge is not to blame for a line that was already stale on one of its sides.
  const mentioned = parents.map((graph) => new Set(namesIn(graph).map(({ text }) => text)));
  return [...new Map(byParent.toReversed().flatMap((broken) => [...broken]))]
    .filter(([place, { text }]) => byParent.every((broken, at) => broken.has(place) || !mentioned[at]?.has(text)))
    .map(([, stale]) => stale);
}

function placeOf({ file, line, column, text }: NameInFile): string {
  return `${file}:${line}:${column} ${text}`;
}

function brokenBy(layer: OpenLayer, comparison: Comparison, changes: FileChange[]): StaleName[] {
  const { root, source } = layer;
  const canBreak = ({ path, before, after }: FileChange): boolean =>
    before !== undefined && (!after || canDefine(path));
  const names = changes.some(canBreak) ? namesIn(layer.graph) : [];
  if (names.length === 0) return [];
  const states = comparison.commits?.split("..") ?? ["--cached"];
  const past = pastOf(root, true);
  const lost = prove(
    past,
    names.map((name) => ({ name, states: [0] })),
    [changes],
    true,
  );
  if (lost.length === 0) return [];

  const suspects = lost.map(({ name }) => name);
  const paths = new Set(source.tracked?.());
  const sought = suspects.filter(({ kind }) => kind !== "path");
  const listed = sought.length > 0 ? source.code.list([""]) : new Map();
  // What leaves one file has most often moved to another of the same change.
  const code = codeAmong(source, new Set([...changes.map(({ path }) => path), ...listed.keys()])).filter((path) =>
    listed.has(path),
  );
  const gone = unresolvedAmong(suspects, paths, findWitnesses(source.code, code, sought));

  // A line that the change itself writes was written knowing it.
  const trails = trailsOf(source, gone);
  const older = new Set(
    [...trails.filter(saysItExists), ...followAcross(past, trails, changes)].map(({ name }) => name),
  );
  const proofs = withoutExcuses(
    layer,
    lost.filter(({ name }) => older.has(name)),
  );
  return withFates(past, proofs, [{ states, changes }], (path) => source.missing([path]).length === 0);
}
