import { reach } from "../graph/walk.ts";
import { refusal } from "../model/errors.ts";
import { type Fact, isCurrent, isSuperseded } from "../model/fact.ts";
import { ID } from "../model/id.ts";
import { groupBy } from "../model/lists.ts";
import type { Supersession } from "../model/requests.ts";
import type { Draft } from "./draft.ts";
import { markSuperseded } from "./footers.ts";
import { driftGates } from "./gates.ts";
import { raiseGates } from "./review.ts";
import { replaceAt } from "./splice.ts";

export interface Ripple {
  /** All that is current below the old fact, nearest first. */
  affected: Fact[];
  retargeted: string[];
  gate: string | undefined;
}

export async function supersedeFact(draft: Draft, { id, by, retarget }: Supersession, date: string): Promise<Ripple> {
  const { graph } = draft;
  const old = draft.fact(id);
  const heir = by === undefined ? undefined : draft.fact(by);
  for (const fact of [old, heir]) {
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
  return { affected, retargeted, gate: gates[0]?.id };
}

/** Closed items keep their links, as history. The successor keeps its own too, since it cannot serve itself. */
async function retargetLinks(draft: Draft, old: string, heir: string): Promise<string[]> {
  const retargeted = new Set<string>();
  // A fact that names the old id twice has one link to it at a time.
  for (;;) {
    const links = draft.graph.linksTo(draft.fact(old)).filter(({ from }) => isCurrent(from) && from.id !== heir);
    if (links.length === 0) return [...retargeted];
    for (const { from } of links) {
      retargeted.add(from.id);
      draft.reworded.add(from.id);
    }
    const places = [...groupBy(links, ({ at }) => `${at.file}:${at.line}:${at.column}`).values()].flatMap(
      ([link]) => link?.at ?? [],
    );
    await draft.apply(
      places.map((at) => {
        const written = new RegExp(ID).exec(draft.lines(at.file)[at.line - 1]?.slice(at.column - 1) ?? "")?.[0] ?? "";
        return replaceAt(at.file, at, written.length, heir);
      }),
    );
  }
}
