import { isReviewDue } from "../core/graph/due.ts";
import type { Graph } from "../core/graph/graph.ts";
import { workInHand } from "../core/graph/in-hand.ts";
import { hasId, isOpenGap, isOpenGate, nameOf } from "../core/model/fact.ts";
import type { Finding } from "../core/model/finding.ts";
import { VISION } from "../core/model/layout.ts";
import { plural, singleQuoted } from "../core/model/words.ts";
import type { GapProgress } from "../trace/model.ts";
import type { NextStep } from "./model.ts";

/** An id comes from a file, and the command may be pasted into a shell. */
function quoted(id: string): string {
  return /^\w[\w./:-]*$/.test(id) ? id : singleQuoted(id);
}

/** The one thing to do next. The first that applies wins. */
export function nextStep(graph: Graph, errors: Finding[], gaps: GapProgress[]): NextStep {
  if (errors.length > 0) {
    const command = errors.some(({ fixable }) => fixable) ? "memlint lint --fix" : "memlint lint";
    return { action: "fix-errors", command, reason: `Memory has ${plural(errors.length, "error")}.` };
  }
  const gates = graph.present.filter(isOpenGate);
  if (graph.vision?.draft) {
    const gate = gates.find((other) => other.gate === "vision");
    return {
      action: "confirm-vision",
      command: `memlint trace ${quoted((gate ?? graph.vision).id)}`,
      reason: `Ask the owner to fill in ${VISION} and remove the word DRAFT from its opening quote. To read more:`,
    };
  }
  // A gate is for a person, so its command only shows it.
  const [gate] = gates;
  if (gate) {
    return {
      action: "resolve-gate",
      command: `memlint trace ${quoted(gate.id)}`,
      reason: `${nameOf(gate)} waits for a person, who ticks it once they have decided. To read it:`,
    };
  }
  if (isReviewDue(graph)) {
    return {
      action: "review",
      command: "memlint review --apply",
      reason: `${plural(graph.logsSince("last_review").length, "log")} follow the last review.`,
    };
  }
  if (!graph.vision) return resumeThread(graph);

  // A gap that waits for a smaller one is advanced through that one.
  const waiting = new Set(graph.links.filter(({ from }) => isOpenGap(from)).map(({ to }) => to.id));
  const leaves = gaps.filter(({ id }) => !waiting.has(id));
  const [furthest] = (leaves.length > 0 ? leaves : gaps)
    .map((gap) => stepFor(graph, gap))
    .sort((a, b) => b.progress - a.progress);
  return (
    furthest?.step ?? {
      action: "derive-blueprint",
      command: 'memlint add gap "TEXT" --verify "CMD"',
      reason:
        "No gap is open. Name what stands between today and the Vision, and the command that will show it is done.",
    }
  );
}

function stepFor(
  graph: Graph,
  { id, designs, openThreads, closedThreads, verification }: GapProgress,
): {
  progress: number;
  step: NextStep;
} {
  const gap = quoted(id);
  const step = (
    progress: number,
    action: NextStep["action"],
    command: string,
    reason: string,
  ): ReturnType<typeof stepFor> => ({
    progress,
    step: { action, command: `memlint ${command}`, reason },
  });
  const [thread] = openThreads;
  if (thread !== undefined) {
    const done = closedThreads.length / (closedThreads.length + openThreads.length);
    const work = graph.get(thread);
    const isUnchecked = work && !["none", "verified"].includes(graph.verificationOf(work));
    return step(
      2 + done,
      "implement",
      isUnchecked ? `verify ${quoted(thread)} --record` : `close ${quoted(thread)}`,
      `${thread} is open for ${id}. Do the work, and then:`,
    );
  }
  if (closedThreads.length === 0 && verification !== "verified") {
    if (designs.length === 0)
      return step(
        0,
        "design",
        `add decision "TEXT" --serves ${gap}`,
        `Nothing serves ${id} yet. Decide how to close it.`,
      );
    return step(
      1,
      "implement",
      `add thread "TEXT" --serves ${gap}`,
      `${id} has a design and no work yet. Name the first piece.`,
    );
  }
  if (verification === "unverified" || verification === "failed") {
    const state =
      verification === "failed"
        ? "its check failed last time. Mend the code, and then:"
        : "its check has not passed on the code as it is.";
    return step(3, "verify", `verify ${gap} --record`, `The threads of ${id} are closed, and ${state}`);
  }
  return step(
    4,
    "close",
    `close ${gap}`,
    verification === "verified" ? `${id} is verified.` : `The threads of ${id} are closed.`,
  );
}

function resumeThread(graph: Graph): NextStep {
  const [thread] = workInHand(graph);
  if (!thread)
    return {
      action: "implement",
      command: 'memlint add thread "TEXT"',
      reason: "There is no Vision and no open thread. Name the next piece of work.",
    };
  const which = hasId(thread) ? "the most recently used open thread" : "an open thread";
  return {
    action: "implement",
    command: `memlint trace ${quoted(thread.id)}`,
    reason: `There is no Vision. ${nameOf(thread)} is ${which}.`,
  };
}
