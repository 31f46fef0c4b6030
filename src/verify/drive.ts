import { textIn } from "../core/host/disk-source.ts";
import type { Repository } from "../core/host/repository.ts";
import { messageOf } from "../core/model/errors.ts";
import { rejectedPatch } from "./escalation.ts";
import { Executor, type RunContext } from "./executor.ts";
import { candidateOf, conclusion, ranked, survivor } from "./fanout.ts";
import { withWorkbench } from "./host/workbench.ts";
import { nextForCandidate, nextOnBase } from "./loop.ts";
import { type Candidate, type Ending, type LoopEvent, type Run, winnerOf } from "./model.ts";
import { guardFor, packageScriptsOf } from "./protection.ts";

type RunInputs = Pick<RunContext, "plan" | "goal" | "folder" | "mask" | "onProgress">;

export const interrupted: Ending = { verdict: "interrupted", reason: "The run was stopped before it ended." };

/** Once the winner is known, candidates that are nearly done get this long to reach a verdict of their own. */
const lingerMilliseconds = 2000;

/** Runs the loop and writes the candidates' patches. Whatever goes wrong becomes a verdict. */
export async function drive(repository: Repository, inputs: RunInputs, signal: AbortSignal): Promise<Run> {
  const { plan, folder, mask } = inputs;
  const base: LoopEvent[] = [];
  const patches = new Map<number, Buffer>();
  let candidates: Candidate[] = [];

  const ending = await withWorkbench(repository, plan, folder.path, async (workbench): Promise<Ending> => {
    const { top, prefix, files } = workbench.base;
    const baseFiles = { files, prefix, read: (path: string) => (files.has(path) ? textIn(top, path) : "") };
    const [guard, packageScripts] = [guardFor(plan, baseFiles), packageScriptsOf(baseFiles)];
    const context = { ...inputs, workbench, guard, packageScripts, base, editedOnBase: new Set<string>() };
    const first = new Executor(context, await workbench.checkout(1), 0, signal);
    await first.start();
    for (let step = nextOnBase(plan, base); step.kind !== "repair"; step = nextOnBase(plan, base)) {
      if (step.kind === "end") return step;
      await first.perform(step, base);
    }
    candidates = await fanOut(context, first, patches, signal);
    return conclusion(candidates);
  }).catch(couldNotRun);

  const { verdict, reason } = signal.aborted ? interrupted : ending;
  const run = { verdict, reason, base, candidates };
  for (const [candidate, patch] of patches) {
    // The repair must apply as it is. It has been checked for the user's tokens instead.
    if (candidate === winnerOf(run)?.candidate) folder.write("candidate.patch", patch);
    else folder.write(rejectedPatch(candidate), await mask.patch(patch));
  }
  return run;
}

/** Candidate 1 takes over the checkout in which the base ran. */
async function fanOut(
  context: RunContext,
  first: Executor,
  patches: Map<number, Buffer>,
  outer: AbortSignal,
): Promise<Candidate[]> {
  const { plan, workbench, base } = context;
  const losers = new AbortController();
  const ended: Candidate[] = [];
  let started = 0;
  let linger: NodeJS.Timeout | undefined;

  const runCandidate = async (number: number): Promise<Candidate> => {
    // A signal each, since Node warns of a leak at the eleventh listener on one.
    const signal = AbortSignal.any([outer, losers.signal]);
    const events: LoopEvent[] = [];
    let executor: Executor | undefined;
    let ending: Ending;
    try {
      executor =
        number === 1
          ? first.become(1, signal)
          : new Executor(context, await workbench.checkout(number), number, signal);
      if (number > 1) await executor.start();
      let step = nextForCandidate(plan, base, events);
      for (; step.kind !== "end"; step = nextForCandidate(plan, base, events)) await executor.perform(step, events);
      ending = step;
    } catch (error) {
      ending = outer.aborted ? interrupted : losers.signal.aborted ? outrun : couldNotRun(error);
    }
    if (executor && executor.checkout.tree !== workbench.base.tree)
      patches.set(number, await executor.checkout.patch());
    // Frees the disk for the candidates still to start. The last checkouts go with the workbench.
    if (started < plan.fanout) await executor?.checkout.remove();
    return candidateOf(number, ending, events);
  };

  const worker = async (): Promise<void> => {
    const passed = (): boolean => ranked(ended).some(({ verdict }) => verdict === "passed");
    while (started < plan.fanout && (started === 0 || (!outer.aborted && !passed()))) {
      ended.push(await runCandidate(++started));
      if (survivor(ranked(ended))) linger ??= setTimeout(() => losers.abort(), lingerMilliseconds);
    }
  };
  // The workbench must outlive every worker, even if one of them fails.
  const workers = await Promise.allSettled(Array.from({ length: plan.jobs }, worker));
  clearTimeout(linger);
  for (const result of workers) if (result.status === "rejected") throw result.reason;
  return ranked(ended);
}

const outrun: Ending = { verdict: "interrupted", reason: "It was stopped, since a lower-numbered candidate passed." };

function couldNotRun(error: unknown): Ending {
  return { verdict: "could-not-run", reason: messageOf(error) };
}
