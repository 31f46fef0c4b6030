import { MemlintError } from "../core/model/errors.ts";
import { clipped, oneLine } from "../core/model/words.ts";
import { countTests, diagnose } from "./diagnose.ts";
import { feedbackFor } from "./feedback.ts";
import type { Checkout } from "./host/checkout.ts";
import type { Environment } from "./host/environment.ts";
import type { RunFolder } from "./host/run-folder.ts";
import type { Workspace } from "./host/workspace.ts";
import { fromRoot, type Sources } from "./loci.ts";
import type { Action } from "./loop.ts";
import { howItEnded, type LoopEvent, type Outcome, type Phase } from "./model.ts";
import type { Plan } from "./plan.ts";
import type { Change, Guard } from "./protection.ts";
import type { VerifyProgress } from "./result.ts";

/** What the base and all candidates of a run have in common. */
export interface Context {
  plan: Plan;
  goal: string;
  workspace: Workspace;
  folder: RunFolder;
  guard: Guard;
  /** Files that the checks edit even on the base, which is no hook's doing. */
  editedOnBase: Set<string>;
  onProgress?: (progress: VerifyProgress) => void;
}

/** Carries out the loop's actions in one checkout, and reports each as an event. It decides nothing. */
export class Runner {
  readonly checkout: Checkout;

  /** 0 while it works on the base. */
  #candidate: number;
  #signal: AbortSignal;
  readonly #context: Context;
  /** The checkout's path as commands see it, which a container changes. */
  #innerTop: string;
  #changes: Change[] = [];
  #edited = false;
  #logs = 0;

  constructor(context: Context, checkout: Checkout, candidate: number, signal: AbortSignal) {
    this.#context = context;
    this.#innerTop = checkout.folder;
    this.checkout = checkout;
    this.#candidate = candidate;
    this.#signal = signal;
  }

  become(candidate: number, signal: AbortSignal): this {
    this.#candidate = candidate;
    this.#signal = signal;
    this.#logs = 0;
    return this;
  }

  async start(): Promise<void> {
    if (this.#context.plan.via) await this.#probe();
    await this.#prepare();
  }

  async perform(action: Action, events: LoopEvent[]): Promise<void> {
    if (action.kind === "hook") await this.#hook(action, events);
    else events.push(await (action.kind === "check" ? this.#check(action) : this.#gate(action)));
  }

  /** Passes only if the wrapper runs the command, in the checkout, and hands back its status. */
  async #probe(): Promise<void> {
    const { plan, workspace } = this.#context;
    const file = this.checkout.deliver("probe", "memlint was here");
    const up = workspace.base.prefix.replace(/[^/]+/g, "..");
    const { outcome, output } = await this.#run("probe", `cd ./${up} && echo "$(cat ${file}):$(pwd -P)"; exit 7`);
    const top = /^memlint was here:(.+?)\r?$/m.exec(output)?.[1];
    if (top === undefined || outcome.exitCode !== 7) {
      const said = output.trim() === "" ? "" : ` It said: ${clipped(oneLine(output), 300)}`;
      throw new MemlintError(`--via ${plan.via} does not run a command in the checkout and return its status.${said}`);
    }
    this.#innerTop = top;
  }

  async #prepare(): Promise<void> {
    const { plan, workspace } = this.#context;
    if (plan.setup === undefined) return workspace.shareDependencies(this.checkout);
    const { outcome } = await this.#run("setup", plan.setup);
    if (!outcome.passed) throw new MemlintError(`The set-up ${howItEnded(outcome)}. See ${outcome.log}.`);
    await this.checkout.keepSetup();
  }

  async #check({ check, attempt, round }: Action & { kind: "check" }): Promise<LoopEvent> {
    const { plan, guard, editedOnBase } = this.#context;
    // Within a round, a build's output is there for the tests. The next round starts from the tree again.
    if (check === plan.checks[0]) await this.#revertEdits();
    const { outcome, output } = await this.#run(check.phase, check.command);
    const edited = await this.checkout.edited();
    this.#edited = edited.length > 0;
    if (attempt === 0) for (const path of edited) editedOnBase.add(path);
    return {
      kind: "check",
      ...check,
      attempt,
      round,
      tree: this.checkout.tree,
      ...outcome,
      tests: countTests(output),
      diagnosis: outcome.passed ? undefined : diagnose(output, check.phase, outcome, this.#sources()),
      violations: guard(edited.filter((path) => !editedOnBase.has(path)).map((path) => ({ path }))),
    };
  }

  async #hook({ attempt, failure }: Action & { kind: "hook" }, events: LoopEvent[]): Promise<void> {
    const { plan, goal, guard, folder, workspace } = this.#context;
    const { checkout } = this;
    await this.#revertEdits();
    await checkout.clean();
    checkout.sealPrepared();

    const fullLog = this.#deliver("failure.log", folder.read(failure.log));
    const feedback = `logs/candidate-${this.#candidate}/feedback-${attempt}.json`;
    folder.writeJson(feedback, feedbackFor(failure, fullLog, goal));
    const { outcome } = await this.#launch("hook", plan.fixHook as string, {
      MEMLINT_FEEDBACK: this.#deliver("feedback.json", folder.read(feedback)),
      MEMLINT_ATTEMPT: String(attempt),
      MEMLINT_CANDIDATE: String(this.#candidate),
    });
    this.#changes = await checkout.capture();
    const files = this.#changes.map(({ path }) => fromRoot(path, workspace.base.prefix));
    // A call counts even when it is cut short.
    events.push({ kind: "hook", attempt, tree: checkout.tree, files, ...outcome, violations: guard(this.#changes) });
    this.#signal.throwIfAborted();

    // The checks must see nothing of the hook's that the patch lacks: no ignored file, no doctored dependency.
    const stale = checkout.dropPreparedIfChanged();
    await checkout.clean();
    if (stale) await this.#prepare();
  }

  async #gate({ kind, command }: Action & { kind: "holdout" | "judge" }): Promise<LoopEvent> {
    await this.#revertEdits();
    if (kind === "judge") await this.checkout.clean();
    const env = kind === "judge" ? { MEMLINT_DIFF: this.#deliver("candidate.patch", await this.checkout.patch()) } : {};
    const { outcome, output } = await this.#run(kind, command, env);
    // A holdout may copy its own tests over the visible ones.
    this.#edited = true;
    const missed = kind === "holdout" && !outcome.passed && diagnose(output, kind, outcome, this.#sources()).unrunnable;
    return { kind, ...outcome, ...(missed ? { unrunnable: true } : {}) };
  }

  async #revertEdits(): Promise<void> {
    if (this.#edited) await this.checkout.revertEdits();
    this.#edited = false;
  }

  #deliver(name: string, content: Buffer | string): string {
    return `${this.#innerTop}/${this.checkout.deliver(name, content)}`;
  }

  #sources(): Sources {
    const { files, prefix, top } = this.#context.workspace.base;
    const all = new Set([...files, ...this.#changes.map(({ path }) => path)]);
    return { files: all, prefix, tops: [this.checkout.folder, this.#innerTop, top] };
  }

  async #run(phase: Phase, command: string, env?: Environment): Promise<{ outcome: Outcome; output: string }> {
    const result = await this.#launch(phase, command, env);
    this.#signal.throwIfAborted();
    return result;
  }

  async #launch(phase: Phase, command: string, env?: Environment): Promise<{ outcome: Outcome; output: string }> {
    const { workspace, folder, onProgress } = this.#context;
    const [candidate, signal] = [this.#candidate, this.#signal];
    signal.throwIfAborted();
    const log = `logs/${candidate === 0 ? "base" : `candidate-${candidate}`}/${String(++this.#logs).padStart(2, "0")}-${phase}.log`;
    const progress = { candidate, phase, command: phase === "holdout" ? "" : command };
    if (phase !== "probe") onProgress?.(progress);
    const { output, ...exit } = await workspace.run(this.checkout, {
      phase,
      command,
      env,
      log: folder.place(log),
      signal,
    });
    const outcome = { passed: exit.exitCode === 0 && !exit.timedOut, ...exit, log };
    if (phase !== "probe") onProgress?.({ ...progress, outcome });
    return { outcome, output };
  }
}
