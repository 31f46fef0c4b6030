import type { Config } from "../config/config.ts";
import type { Graph } from "../graph/graph.ts";
import { guardsOf } from "../graph/guards.ts";
import type { Caches } from "../load/files.ts";
import { linkedPath } from "../model/link-target.ts";
import { NOTHING_OUTSIDE, type Outside } from "../model/outside.ts";
import type { FileSource } from "../model/source.ts";

/** Gathers what the rules need from beyond the layer. Without claims or `code` globs it starts no search. */
export async function gatherOutside(
  source: FileSource,
  graph: Graph,
  config: Config,
  caches: Caches,
): Promise<Outside> {
  const linked = graph.layer.files.flatMap(({ path, references }) =>
    references ? references.flatMap(({ kind, target }) => (kind === "path" && linkedPath(path, target)) || []) : [],
  );
  const guards = guardsOf(graph);
  const searches = guards.length > 0 || Boolean(config.code?.length);
  return {
    ...NOTHING_OUTSIDE,
    missing: new Set(source.missing([...new Set(linked)])),
    ...(searches && (await (await import("./claims.ts")).checkCode(source, caches, guards, config))),
  };
}
