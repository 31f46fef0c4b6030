import { stalledThreads } from "../core/graph/due.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { type Fact, isOpenGate, nameOf } from "../core/model/fact.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import { topOf } from "../core/model/position.ts";
import { listed, plural } from "../core/model/words.ts";
import { ruleOf, selectRules } from "../lint/catalog.ts";
import { inspectLayer } from "../lint/lint.ts";
import type { Attention } from "./model.ts";
import type { ReviewPlan } from "./plan.ts";

export async function attentionOf(layer: OpenLayer, plan: ReviewPlan): Promise<Attention[]> {
  const { graph } = layer;
  const about = (kind: Attention["kind"], fact: Fact, message: string): Attention => {
    const { id, file, line } = graph.get(fact.id) ?? fact;
    return { kind, id, message, file, line };
  };
  const placeOfSubject = (gateText: string): Pick<Attention, "file" | "line"> => {
    const subject = gateText.split("`").find((part) => graph.get(part));
    const { file, line } = graph.get(subject ?? "") ?? stalledThreads(graph)[0]?.thread ?? topOf(CONTINUITY);
    return { file, line };
  };
  const kindOf = (gate: Fact["gate"]): Attention["kind"] =>
    gate === "drift" || gate === "contradiction" ? gate : "gate";
  const rules = selectRules().flatMap(({ name, needsPerson }) => (needsPerson ? name : []));
  const { findings } = await inspectLayer(layer, rules);
  const entries: Attention[] = [
    ...graph.present.filter(isOpenGate).map((gate) => about(kindOf(gate.gate), gate, gate.title)),
    ...plan.gates
      // The findings below already say what a new Drift: or Contradiction: gate will be about.
      .filter(({ id, kind, extended }) => !extended && !graph.get(id) && kindOf(kind) === "gate")
      .map(({ id, kind, text }) => ({
        kind: kindOf(kind),
        id,
        message: `To be raised: ${text.replaceAll("`", "")}`,
        ...placeOfSubject(text),
        planned: true as const,
      })),
    ...findings.map(({ rule, id, message, file, line }) => ({
      kind: ruleOf({ rule }).needsPerson ?? "drift",
      id: id ?? file,
      message,
      file,
      line,
    })),
    ...stalledThreads(plan.graph).map(({ thread, age }) =>
      about("stalled", thread, `Unused for ${plural(age, "log")}: ${thread.title}`),
    ),
    ...[...plan.inUse].map(([id, files]) =>
      about(
        "manual",
        plan.graph.get(id) as Fact,
        `${id} has faded, but ${listed(files, 3)} changed meanwhile, so it may be in use. If it is, run \`memlint log --summary TEXT --used ${id}\`. If not, run \`memlint archive ${id}\`.`,
      ),
    ),
    ...[...plan.stuck].map(([fact, obstacle]) =>
      about("manual", fact, `${nameOf(fact)} must be moved by hand: ${obstacle}.`),
    ),
  ];
  const order = ["gate", "drift", "contradiction", "stalled", "manual"];
  return entries.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}
