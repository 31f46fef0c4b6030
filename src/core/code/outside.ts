import type { Config } from "../config/config.ts";
import { guardsOf } from "../graph/guards.ts";
import type { OpenLayer } from "../load/open-layer.ts";
import { waysOfLink } from "../model/link-ways.ts";
import { NOTHING_OUTSIDE, type Outside } from "../model/outside.ts";
import { isNote } from "../model/roles.ts";
import { heldByTags } from "./holds.ts";

/** Gathers what the rules need from beyond the layer. Without claims or `code` globs it starts no search. */
export async function gatherOutside(layer: OpenLayer, config: Config): Promise<Outside> {
  const { source, graph, caches } = layer;
  const guards = guardsOf(graph);
  const searches = guards.length > 0 || Boolean(config.code?.length);
  const outside = { ...NOTHING_OUTSIDE, missing: await missingTargets(layer) };
  if (!searches) return outside;
  const code = await (await import("./claims.ts")).checkCode(source, caches, guards, config);
  return { ...outside, ...code, held: heldByTags(source, graph, code.tags) };
}

/** A note may link to a file that git ignores, or into a submodule that is not checked out. Neither is missing. */
async function missingTargets({ root, repository, source, graph }: OpenLayer): Promise<Set<string>> {
  const links = graph.layer.files
    .filter(({ references }) => references)
    .flatMap((file) =>
      (file.references ?? [])
        .filter(({ kind }) => kind === "path")
        .map(({ target }) => ({ file, ways: waysOfLink(file, target) })),
    );
  const missing = new Set(source.missing([...new Set(links.flatMap(({ ways }) => ways))]));
  const doubtful = links.flatMap(({ file, ways }) =>
    isNote(file.role) && ways.every((way) => missing.has(way)) ? ways : [],
  );
  if (!repository || doubtful.length === 0) return missing;
  const { ignoredAmong, inSubmodules } = await import("../host/project-files.ts");
  for (const path of [...ignoredAmong(root, doubtful), ...inSubmodules(root, doubtful)]) missing.delete(path);
  return missing;
}
