import { flakiness } from "./loop.ts";
import { type Candidate, checksIn, type Ending, hooksIn, type LoopEvent } from "./model.ts";

export function candidateOf(candidate: number, { verdict, reason }: Ending, events: LoopEvent[]): Candidate {
  const hooks = hooksIn(events);
  return { candidate, verdict, reason, attempts: hooks.length, files: hooks.at(-1)?.files ?? [], events };
}

/**
 * The candidates that have ended, in order. One that passed is flaky if a lower-numbered one saw the very same tree
 * fail. Higher numbers do not count, since whether they got that far is a matter of timing.
 */
export function ranked(ended: readonly Candidate[]): Candidate[] {
  const inOrder = ended.toSorted((a, b) => a.candidate - b.candidate);
  return inOrder.map((candidate, index) => {
    if (candidate.verdict !== "passed") return candidate;
    const { tree } = hooksIn(candidate.events).at(-1) ?? {};
    const seen = checksIn(inOrder.slice(0, index + 1).flatMap(({ events }) => events));
    const flaky = flakiness(seen.filter((event) => event.tree === tree));
    return flaky ? candidateOf(candidate.candidate, flaky, candidate.events) : candidate;
  });
}

/** The lowest-numbered survivor, once no candidate below it is still running. */
export function survivor(candidates: readonly Candidate[]): Candidate | undefined {
  return candidates.find(({ candidate, verdict }, index) => verdict === "passed" && candidate === index + 1);
}

export function conclusion(candidates: readonly Candidate[]): Ending {
  const first = candidates[0] as Candidate;
  if (candidates.length === 1) return { verdict: first.verdict, reason: first.reason };
  const winner = survivor(candidates);
  if (winner) return { verdict: "passed", reason: `Candidate ${winner.candidate} survived. ${winner.reason}` };
  const agreed = candidates.every(({ verdict }) => verdict === first.verdict);
  return {
    verdict: agreed ? first.verdict : "capped",
    reason: `None of the ${candidates.length} candidates survived.`,
  };
}
