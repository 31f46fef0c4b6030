import type { Config } from "../config/config.ts";
import type { Graph } from "../graph/graph.ts";
import { claimsOf, isInForce } from "../model/fact.ts";
import { linkedPath } from "../model/link-target.ts";
import type { Outside } from "../model/outside.ts";
import type { FileSource } from "../model/source.ts";

/** Gathers what the rules need from beyond the layer. Without `forbid:` claims or `code` globs it starts no search. */
export async function gatherOutside(source: FileSource, graph: Graph, { code = [] }: Config): Promise<Outside> {
  const linked = graph.layer.files.flatMap(({ path, references }) =>
    references ? references.flatMap(({ kind, target }) => (kind === "path" && linkedPath(path, target)) || []) : [],
  );
  const outside: Outside = { missing: new Set(source.missing([...new Set(linked)])), bans: new Map(), tags: [] };

  const bans = graph.present
    .filter((fact) => fact.claims && isInForce(fact))
    .flatMap((fact) => claimsOf(fact, "forbid"));
  if (bans.length > 0 || code.length > 0) {
    const { codeTags, forbiddenMatches } = await import("./search.ts");
    for (const ban of bans) outside.bans.set(ban, forbiddenMatches(source, ban));
    outside.tags = codeTags(source, code);
  }
  return outside;
}
