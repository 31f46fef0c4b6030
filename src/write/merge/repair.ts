import lostFact from "../../../rules/drift/lost-fact.ts";
import conflictMarker from "../../../rules/format/conflict-marker.ts";
import { mergesAmong, mergeUnderWay } from "../../core/host/merges.ts";
import type { OpenLayer } from "../../core/load/open-layer.ts";
import { refusal } from "../../core/model/errors.ts";
import { listed } from "../../core/model/words.ts";
import { selectRules } from "../../lint/catalog.ts";
import { lintConfig } from "../../lint/config.ts";
import { createdIn, findLostFacts } from "../../lint/lost-facts.ts";
import { isSound } from "../check.ts";
import type { Draft } from "../draft.ts";
import { recoverFacts } from "./recover.ts";
import { settleConflicts } from "./settle.ts";

/** How far back a fix looks for merges that lost a fact. */
const RECENT_COMMITS = 200;

/**
 * The part of `lint --fix` that mends merges: it settles conflicts, and brings back lost facts.
 * `isFinished` is false if it settled some conflicts and others wait for a person.
 */
export async function repairMerges(
  draft: Draft,
  layer: OpenLayer,
  ruleNames: string[] | undefined,
): Promise<{ fixed: number; isFinished: boolean }> {
  const { repository, caches } = layer;
  if (!repository) return { fixed: 0, isFinished: true };
  const rules = selectRules(ruleNames);
  const { settled, undecided } = rules.includes(conflictMarker)
    ? await settleConflicts(draft, repository)
    : { settled: 0, undecided: [] };
  // What was read between conflict markers is no measure of what the edit must keep.
  draft.original = draft.graph;
  if (undecided.length > 0 && settled === 0) {
    throw refusal(
      `One side of the merge changed ${listed(undecided)}, and the other archived it. Keep one, then \`git add memory\`.`,
    );
  }
  if (undecided.length > 0 || !isSound(draft.graph)) return { fixed: settled, isFinished: settled === 0 };

  if (!rules.includes(lostFact) || (await lintConfig(layer)).rules?.[lostFact.name] === "off")
    return { fixed: settled, isFinished: true };
  const merges = [...mergeUnderWay(repository), ...mergesAmong(repository, `--max-count=${RECENT_COMMITS}`, "HEAD")];
  const suspects = createdIn(draft.graph.layer.logs.slice(-RECENT_COMMITS));
  const found = await findLostFacts({ repository, caches, graph: draft.graph }, merges, suspects);
  const lost = found.filter(({ fact }) => fact.place !== "beside");
  await recoverFacts(draft, repository, lost);
  return { fixed: settled + lost.length, isFinished: true };
}
