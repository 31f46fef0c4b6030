import { conflictingSettings, linksToVoid, stalledThreads } from "../core/graph/due.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, type Gate, hasId, isInForce, isOpenGate, isSuperseded, nameOf } from "../core/model/fact.ts";
import { groupBy } from "../core/model/lists.ts";
import { withoutMasks } from "../core/model/masks.ts";
import type { DroppedGuard } from "../core/model/outside.ts";
import { asProse, freeId, slugOf } from "./prose.ts";

/** A gate to raise, or the names to add to one that is open. */
export interface PlannedGate {
  id: string;
  kind: Gate;
  text: string;
  extended: boolean;
}

function nameList(facts: Fact[]): string {
  return facts
    .map((fact) => (hasId(fact) ? `\`${fact.id}\`` : asProse(withoutMasks(nameOf(fact))).replaceAll("`", "")))
    .join(", ");
}

function mentions({ text }: Fact, fact: Fact): boolean {
  return hasId(fact)
    ? text.split(/[\s`*,;:()[\]"']+/).some((word) => word.replace(/\.$/, "") === fact.id)
    : text.includes(nameList([fact]));
}

function planGate(
  kind: Gate,
  id: string,
  open: Fact | undefined,
  subjects: Fact[],
  text: (list: string) => string,
): PlannedGate[] {
  const missing = subjects.filter((fact) => !open || !mentions(open, fact));
  if (missing.length === 0) return [];
  return [
    {
      id: open?.id ?? id,
      kind,
      extended: open !== undefined,
      text: open ? `Also: ${nameList(missing)}.` : text(nameList(missing)),
    },
  ];
}

function openGates(graph: Graph, kind: Gate): Fact[] {
  return graph.present.filter((fact) => fact.gate === kind && isOpenGate(fact));
}

/** A gate that comes round again. The open one of its kind is extended, and otherwise a new one gets the date in its id. */
function datedGate(
  graph: Graph,
  kind: Gate,
  stem: string,
  date: string,
  subjects: Fact[],
  text: (list: string) => string,
): PlannedGate[] {
  const id = freeId(`${stem}-${date.replaceAll("-", "")}`, (candidate) => graph.get(candidate) !== undefined);
  return planGate(kind, id, openGates(graph, kind)[0], subjects, text);
}

/** A gate whose id is made from its subject, so that it is not raised again once a person has closed it. */
function subjectGate(
  graph: Graph,
  kind: Gate,
  id: string,
  isAbout: (gate: Fact) => boolean,
  subjects: Fact[],
  text: (list: string) => string,
): PlannedGate[] {
  const known = graph.get(id);
  if (known && !isOpenGate(known)) return [];
  return planGate(kind, id, known ?? openGates(graph, kind).find(isAbout), subjects, text);
}

export function invariantsGate(graph: Graph, date: string): PlannedGate[] {
  const pinned = graph.live.filter((fact) => isInForce(fact) && (fact.footer?.tier === "core" || fact.underInvariants));
  const subjects = [...pinned, ...(graph.vision ? [graph.vision] : [])];
  return datedGate(
    graph,
    "invariants",
    "reverify-invariants",
    date,
    subjects,
    (list) => `Re-verify invariants (due): confirm that each still holds, or supersede it: ${list}.`,
  );
}

export function stalledGate(graph: Graph, date: string): PlannedGate[] {
  const subjects = stalledThreads(graph)
    .map(({ thread }) => thread)
    .filter(({ gate }) => gate !== "stalled");
  return datedGate(
    graph,
    "stalled",
    "close-stalled-threads",
    date,
    subjects,
    (list) => `Close stalled threads (due): close each, or keep it with \`memlint log --used ID\`: ${list}.`,
  );
}

/** A gate for each superseded item or dropped gap that open work still serves. */
export function driftGates(graph: Graph, counts: (link: { from: Fact; to: Fact }) => boolean): PlannedGate[] {
  return [...groupBy(linksToVoid(graph).filter(counts), ({ to }) => to)].flatMap(([old, links]) => {
    const heir = graph.heirOf(old);
    const state = !isSuperseded(old) ? "was dropped" : heir ? `is superseded by ${nameList([heir])}` : "is superseded";
    const text = (list: string): string =>
      `Drift: ${nameList([old])} ${state}, and open work still points at it. Retarget or close: ${list}.`;
    return subjectGate(
      graph,
      "drift",
      `drift-${slugOf(old.id)}`,
      (gate) => mentions(gate, old),
      links.map(({ from }) => from),
      text,
    );
  });
}

/** A gate for an invariant or a claim that an edit took away. One that is still open for the same fact is extended. */
export function guardGate(graph: Graph, { fact, what }: Omit<DroppedGuard, "at">): PlannedGate {
  const stem = `guard-${slugOf(hasId(fact) ? fact.id : withoutMasks(fact.title)).slice(0, 80)}`;
  const isOpen = (id: string): boolean => openGates(graph, "human").some((gate) => gate.id === id);
  const id = freeId(stem, (candidate) => graph.get(candidate) !== undefined && !isOpen(candidate));
  const loss = asProse(withoutMasks(what));
  // Each loss is a bullet of its own, so the gates that two branches raise for one fact merge.
  const text = `(human gate) **Agree to a dropped guard, or put it back.**\n  - ${loss}`;
  return { id, kind: "human", extended: isOpen(id), text: isOpen(id) ? loss : text };
}

/** An agent may raise a gate, but only a person settles one. */
export function refuseGate(fact: Fact, { client }: WriteOptions): void {
  if (client !== undefined && isOpenGate(fact))
    throw refusal(`${fact.id} is a gate, which only a person settles. Tell the owner that it waits.`);
}

export function contradictionGates(graph: Graph): PlannedGate[] {
  return conflictingSettings(graph).flatMap((settings) => {
    const key = settings[0]?.key ?? "";
    const facts = [...new Set(settings.map(({ fact }) => fact))];
    const text = (list: string): string =>
      `Contradiction: facts set ${asProse(withoutMasks(key))} to different values. Decide which holds, and supersede the rest: ${list}.`;
    return subjectGate(
      graph,
      "contradiction",
      `contradiction-${slugOf(settings[0]?.identity.key ?? "")}`,
      (gate) => facts.every((fact) => mentions(gate, fact)),
      facts,
      text,
    );
  });
}
