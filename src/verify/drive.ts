import type { Repository } from "../core/host/repository.ts";
import { messageOf } from "../core/model/errors.ts";
import { rejectedPatch } from "./escalation.ts";
import { candidateOf, conclusion, ranked, survivor } from "./fanout.ts";
import { baseText } from "./host/snapshot.ts";
import { withWorkspace } from "./host/workspace.ts";
import { nextForCandidate, nextOnBase } from "./loop.ts";
import { type Candidate, type Ending, type LoopEvent, type Run, winnerOf } from "./model.ts";
import { guardFor } from "./protection.ts";
import { type Context, Runner } from "./runner.ts";

type Setting = Pick<Context, "plan" | "goal" | "folder" | "onProgress">;

export const interrupted: Ending = { verdict: "interrupted", reason: "The run was stopped before it ended." };

/** Once the winner is known, candidates that are nearly done get this long to reach a verdict of their own. */
const lingerMilliseconds = 2000;

/** Runs the loop and writes the candidates' patches. Whatever goes wrong becomes a verdict. */
export async function drive(repository: Repository, setting: Setting, signal: AbortSignal): Promise<Run> {
  const { plan, folder } = setting;
  const base: LoopEvent[] = [];
  const patches = new Map<number, Buffer>();
  let candidates: Candidate[] = [];

  const ending = await withWorkspace(repository, plan, folder.path, async (workspace): Promise<Ending> => {
    const guard = guardFor(plan, workspace.base, (path) => baseText(workspace.base, path));
    const context = { ...setting, workspace, guard, editedOnBase: new Set<string>() };
    const first = new Runner(context, await workspace.checkout(1), 0, signal);
    await first.start();
    for (let step = nextOnBase(plan, base); step.kind !== "repair"; step = nextOnBase(plan, base)) {
      if (step.kind === "end") return step;
      await first.perform(step, base);
    }
    candidates = await fanOut(context, first, base, patches, signal);
    return conclusion(candidates);
  }).catch(couldNotRun);

  const { verdict, reason } = signal.aborted ? interrupted : ending;
  const run = { verdict, reason, base, candidates };
  for (const [candidate, patch] of patches) {
    folder.write(candidate === winnerOf(run)?.candidate ? "candidate.patch" : rejectedPatch(candidate), patch);
  }
  return run;
}

/** Candidate 1 takes over the checkout in which the base ran. */
async function fanOut(
  context: Context,
  first: Runner,
  base: LoopEvent[],
  patches: Map<number, Buffer>,
  outer: AbortSignal,
): Promise<Candidate[]> {
  const { plan, workspace } = context;
  const losers = new AbortController();
  const ended: Candidate[] = [];
  let started = 0;
  let linger: NodeJS.Timeout | undefined;

  const runCandidate = async (number: number): Promise<Candidate> => {
    // A signal each, since Node warns of a leak at the eleventh listener on one.
    const signal = AbortSignal.any([outer, losers.signal]);
    const events: LoopEvent[] = [];
    let runner: Runner | undefined;
    let ending: Ending;
    try {
      runner =
        number === 1 ? first.become(1, signal) : new Runner(context, await workspace.checkout(number), number, signal);
      if (number > 1) await runner.start();
      let step = nextForCandidate(plan, base, events);
      for (; step.kind !== "end"; step = nextForCandidate(plan, base, events)) await runner.perform(step, events);
      ending = step;
    } catch (error) {
      ending = outer.aborted ? interrupted : losers.signal.aborted ? outrun : couldNotRun(error);
    }
    if (runner && runner.checkout.tree !== workspace.base.tree) patches.set(number, await runner.checkout.patch());
    // Only to make room: the rest go with the workspace.
    if (started < plan.fanout) await runner?.checkout.remove();
    return candidateOf(number, ending, events);
  };

  const worker = async (): Promise<void> => {
    const passed = (): boolean => ranked(ended).some(({ verdict }) => verdict === "passed");
    while (started < plan.fanout && (started === 0 || (!outer.aborted && !passed()))) {
      ended.push(await runCandidate(++started));
      if (survivor(ranked(ended))) linger ??= setTimeout(() => losers.abort(), lingerMilliseconds);
    }
  };
  // The workspace must outlive every worker, even if one of them fails.
  const workers = await Promise.allSettled(Array.from({ length: plan.jobs }, worker));
  clearTimeout(linger);
  for (const result of workers) if (result.status === "rejected") throw result.reason;
  return ranked(ended);
}

const outrun: Ending = { verdict: "interrupted", reason: "It was stopped, since a lower-numbered candidate passed." };

function couldNotRun(error: unknown): Ending {
  return { verdict: "could-not-run", reason: messageOf(error) };
}
