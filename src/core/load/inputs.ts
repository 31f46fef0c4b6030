import { dirname, join } from "node:path";
import { headFiles } from "../host/repository.ts";
import { type Stamps, stampsOf } from "../host/stamps.ts";
import { CONTINUITY } from "../model/layout.ts";
import type { OpenLayer } from "./open-layer.ts";

/**
 * The versions of all that a command has looked at, from `from`, where it began its search for memory, at the moment `since`.
 * While they hold, it would find the same again. Nothing if that cannot be told.
 */
export function inputsOf(
  { root, repository, source, graph }: OpenLayer,
  from: string,
  since: number,
): Stamps | undefined {
  // A log whose date lies in the future stops being misdated as time passes.
  if (!repository || !source.disk || graph.misdated.length > 0) return undefined;
  const others = [from, ...headFiles(repository), join(repository.gitDir, "info", "sparse-checkout"), ".gitmodules"];
  // A layer may appear in any folder that the search passed.
  for (let folder = from; ; folder = dirname(folder)) {
    others.push(join(folder, CONTINUITY));
    if ((folder === root && graph.fileAt(CONTINUITY)) || folder === dirname(folder)) break;
  }
  const seen = [stampsOf(root, others, since), ...source.disk.seen, [...source.files]];
  const inputs = new Map<string, string>();
  for (const some of seen) {
    if (!some) return undefined;
    for (const { 0: path, 1: version } of some) {
      if (version === undefined || (inputs.get(path) ?? version) !== version) return undefined;
      inputs.set(path, version);
    }
  }
  return [...inputs];
}
