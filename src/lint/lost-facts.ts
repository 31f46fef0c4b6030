import type { LostFact } from "../../rules/rule.ts";
import type { Graph } from "../core/graph/graph.ts";
import { type Ids, indexIds } from "../core/graph/ids.ts";
import {
  commonAncestors,
  EVERY_COMMIT,
  factSource,
  lastChangeTo,
  type Merge,
  originalsOf,
} from "../core/host/merges.ts";
import type { Repository } from "../core/host/repository.ts";
import { type Caches, loadLayer } from "../core/load/files.ts";
import { sameText } from "../core/model/copies.ts";
import { type Fact, hasId } from "../core/model/fact.ts";
import { isId } from "../core/model/id.ts";
import type { Log } from "../core/model/log.ts";

/** The facts of one revision, each id once. */
export async function factsAt(
  repository: Repository,
  caches: Caches,
  revision: string,
): Promise<Ids & { all: Fact[] }> {
  const { facts } = await loadLayer(factSource(repository, revision), caches);
  const ids = indexIds(facts);
  return { ...ids, all: facts.filter((fact) => hasId(fact) && ids.isMain(fact)) };
}

export function createdIn(logs: Log[]): string[] {
  return logs.flatMap(({ declarations }) => declarations.flatMap(({ id, label }) => (label === "created" ? id : [])));
}

/**
 * The facts that one side of a merge had, that no side deleted, and that `graph`, which follows `head`, still lacks.
 * A finished rebase or squash leaves no merge commit, so only the `suspects` are looked for in those.
 */
export async function findLostFacts(
  { repository, caches, graph }: { repository: Repository; caches: Caches; graph: Graph },
  merges: Merge[],
  suspects: string[],
  head = "HEAD",
): Promise<LostFact[]> {
  const known = new Map<string, ReturnType<typeof factsAt>>();
  const at = (revision: string): ReturnType<typeof factsAt> => {
    const facts = known.get(revision) ?? factsAt(repository, caches, revision);
    known.set(revision, facts);
    return facts;
  };
  const ancestors = new Map<string, string[] | undefined>();
  /** What the fact was before two sides parted: null if it did not exist, and nothing if git cannot tell. */
  const before = async ({ base }: Merge, one: string, other: string, id: string): Promise<Fact | null | undefined> => {
    const pair = [one, other].sort().join(" ");
    if (!ancestors.has(pair)) ancestors.set(pair, base ? [base] : commonAncestors(repository, one, other));
    for (const revision of ancestors.get(pair) ?? []) {
      const fact = (await at(revision)).get(id);
      if (fact) return fact;
    }
    return ancestors.get(pair) && null;
  };

  const lost = new Map<string, LostFact & { rank: number }>();
  for (const merge of merges) {
    const { commit, sides } = merge;
    for (const side of sides) {
      for (const fact of (await at(side)).all) {
        const { id } = fact;
        if (graph.get(id) || (commit && (await at(commit)).get(id))) continue;
        let isDeleted = false;
        let rank = 0;
        for (const other of sides.filter((revision) => revision !== side)) {
          const old = await before(merge, side, other, id);
          if (old !== null && !(await at(other)).get(id)) isDeleted = true;
          // Of two copies, the one that was reworded comes back, or else the one that was moved.
          if (old) rank = sameText(old, fact) ? Number(old.file !== fact.file) : 2;
        }
        const rival = lost.get(id);
        if (isDeleted || (rival && (rival.merge !== commit || rival.rank >= rank))) continue;
        // A later commit that brought it back and deleted it again meant to.
        if (commit && lastChangeTo(repository, id, `${commit}..${head}`)) continue;
        lost.set(id, { fact, revision: side, merge: commit, rank });
      }
    }
  }
  for (const id of new Set(suspects.filter((id) => isId(id) && !graph.named(id) && !lost.has(id)))) {
    const revision = holderBeforeRewrite(repository, id, head);
    const fact = revision && (await at(revision)).get(id);
    if (fact) lost.set(id, { fact, revision, isRewrite: true, rank: 0 });
  }
  return [...lost.values()];
}

/** The revision from which a rebase or squash dropped a fact. It takes the commits as they were before, in a branch or the reflog. */
function holderBeforeRewrite(repository: Repository, id: string, head: string): string | undefined {
  const remover = lastChangeTo(repository, id, "--full-history", head);
  // The branch made it, and the new commits never had it. If the branch also deleted it, this revision lacks it.
  if (!remover) return lastChangeTo(repository, id, ...EVERY_COMMIT, `^${head}`);
  // The commit was written where the fact had never been, so it cannot have meant to delete it.
  const originals = originalsOf(repository, remover, head);
  return originals.some((original) => !lastChangeTo(repository, id, original)) ? `${remover}^` : undefined;
}
