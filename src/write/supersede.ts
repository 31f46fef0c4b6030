import { readCodeTags } from "../core/code/tags.ts";
import { patternOf } from "../core/graph/guards.ts";
import { resolveTargets } from "../core/graph/links.ts";
import { reach } from "../core/graph/reach.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Claim, type Fact, isCurrent, isInForce, isSuperseded } from "../core/model/fact.ts";
import { ID } from "../core/model/id.ts";
import { isRecordFile } from "../core/model/records.ts";
import type { GraphNode } from "../trace/model.ts";
import { factNode, implementations, tagNode } from "../trace/view.ts";
import type { Supersession } from "./commands/supersede.ts";
import type { Draft } from "./draft.ts";
import { editLayer } from "./edit.ts";
import { markSuperseded } from "./footers.ts";
import { driftGates, refuseGate } from "./gates.ts";
import { keepLastVision } from "./last-vision.ts";
import { loadHead } from "./log.ts";
import { codeSpan } from "./prose.ts";
import { raiseGates } from "./raise-gates.ts";
import type { EditResult } from "./result.ts";
import { replaceAt } from "./splice.ts";

export interface SupersedeResult extends EditResult {
  id: string;
  by: string | null;
  /** All that is current below the old fact, tagged source files included. */
  affected: GraphNode[];
  retargeted: string[];
  /** What the old fact served, and its successor does not. */
  unserved: string[];
  /** The claims that the old fact made. */
  retired: string[];
  gate: string | null;
}

/** Marks a fact as no longer true, and follows the ripple down. */
export async function supersede(request: Supersession & WriteOptions): Promise<SupersedeResult> {
  const result = await editLayer(request, "adds", async ({ draft, layer, date }) => {
    if (!draft.graph.get(request.id) && request.by !== undefined && request.by === draft.graph.vision?.id) {
      await keepLastVision(draft, request.id, await loadHead(layer.root, request), date);
    }
    if (!draft.graph.named(request.id))
      await (await import("./merge/recover.ts")).recoverDeleted(draft, layer, [request.id]);
    const { graph } = draft;
    const old = draft.fact(request.id);
    refuseGate(old, request);
    const { affected, retargeted, unserved, gate } = await supersedeFact(draft, request, date);
    const tags = implementations(graph, await readCodeTags(layer)).filter(
      ({ fact }) => fact === old || affected.includes(fact),
    );
    return {
      id: old.id,
      by: request.by === undefined ? null : draft.fact(request.by).id,
      affected: [...affected.map((fact) => factNode(graph, fact)), ...tags.map(({ tag }) => tagNode(tag))],
      retargeted,
      unserved,
      retired: isInForce(old) ? (old.claims ?? []).flatMap(claimText) : [],
      gate: gate ?? null,
    };
  });
  return { ...result, gate: result.gate ?? result.droppedGuards?.[0]?.gate ?? null };
}

function claimText(claim: Claim): string | [] {
  if (claim.kind === "unclear") return [];
  if (claim.kind === "verify") return `verify: ${codeSpan(claim.command)}`;
  if (claim.kind === "sets") return `sets: ${claim.key} = ${claim.value}`;
  return `${claim.kind}: ${patternOf(claim)} in ${claim.globs.map(codeSpan).join(", ")}`;
}

interface Ripple {
  /** All that is current below the old fact, nearest first. */
  affected: Fact[];
  retargeted: string[];
  /** What the old fact served, and its successor does not. */
  unserved: string[];
  gate: string | undefined;
}

async function supersedeFact(draft: Draft, { id, by, retarget }: Supersession, date: string): Promise<Ripple> {
  const { graph } = draft;
  const old = draft.fact(id);
  const heir = by === undefined ? undefined : draft.fact(by);
  for (const fact of [old, heir]) {
    if (fact && isRecordFile(fact))
      throw refusal(`${fact.id} is a record with a file of its own. Edit the status in ${fact.file}.`);
    if (fact && (!fact.footer || fact.footer.malformed))
      throw refusal(`${fact.id} has no sound footer to mark. Mend that first.`);
  }
  if (heir === old) throw refusal(`${old.id} cannot supersede itself.`);
  if (heir && isSuperseded(heir))
    throw refusal(`${heir.id} is itself superseded${graph.heirOf(heir) ? `, by ${graph.heirOf(heir)?.id}` : ""}.`);
  if (heir?.place === "archive")
    throw refusal(`${heir.id} is archived. Run \`memlint archive ${heir.id} --restore\` first.`);
  const known = old.supersededBy && graph.heirOf(old);
  if (known && heir && known !== heir && !graph.successors(old).includes(heir)) {
    throw refusal(`${old.id} is already superseded by ${known.id}. Supersede that instead.`);
  }
  const target = heir ?? known;
  if (retarget && !target) throw refusal("--retarget needs a successor. Give --by.");

  const below = reach([old], (fact) =>
    graph
      .linksTo(fact)
      .map(({ from }) => from)
      .filter((from) => from.place !== "archive"),
  );
  const affected = [...below.keys()].filter((fact) => fact !== old && isCurrent(fact));
  await markSuperseded(draft, [{ id: old.id, by: heir?.id }]);
  const retargeted = retarget && target ? await retargetLinks(draft, old.id, target.id) : [];
  const gates = driftGates(draft.graph, ({ to }) => to.id === old.id);
  await raiseGates(draft, gates, date);
  const kept = target ? reach([target], (fact) => graph.linksFrom(fact).map(({ to }) => to)) : undefined;
  const unserved = graph
    .linksFrom(old)
    .flatMap(({ to }) => (kept && to !== target && !kept.has(to) && isCurrent(to) ? to.id : []));
  return { affected, retargeted, unserved, gate: gates[0]?.id };
}

/** Closed items keep their links, as history. The successor keeps its own too, since it cannot serve itself. */
async function retargetLinks(draft: Draft, old: string, heir: string): Promise<string[]> {
  const { graph } = draft;
  const written = graph.present
    .filter((fact) => isCurrent(fact) && fact.id !== heir)
    .flatMap((fact) => {
      const { known } = resolveTargets([...(fact.serves ?? []), ...(fact.inherits ?? [])], graph);
      return known.filter(([, to]) => to.id === old).map(([at]) => ({ fact, at }));
    });
  for (const { fact } of written) draft.reworded.add(fact.id);
  // The gaps under a heading share its link.
  const places = new Map(written.map(({ fact: { file }, at }) => [`${file}:${at.line}:${at.column}`, { file, at }]));
  await draft.apply(
    [...places.values()].map(({ file, at }) => {
      const rest = draft.lines(file)[at.line - 1]?.slice(at.column - 1) ?? "";
      return replaceAt(
        file,
        at,
        rest.startsWith(old) ? old.length : (new RegExp(ID).exec(rest)?.[0].length ?? 0),
        heir,
      );
    }),
  );
  return [...new Set(written.map(({ fact }) => fact.id))];
}
