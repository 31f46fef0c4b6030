import { bubblewrapRefusal } from "../core/host/bubblewrap.ts";
import { textIn } from "../core/host/disk-source.ts";
import { fromRoot } from "../core/host/git-source.ts";
import { programPath } from "../core/host/search-path.ts";
import { MemlintError } from "../core/model/errors.ts";
import { clipped, oneLine } from "../core/model/words.ts";
import { readFailure } from "./failure.ts";
import { feedbackFor } from "./feedback.ts";
import type { Checkout } from "./host/checkout.ts";
import type { Environment } from "./host/environment.ts";
import type { RunFolder } from "./host/run-folder.ts";
import type { Workbench } from "./host/workbench.ts";
import { fileFinder, type Sources } from "./loci.ts";
import type { Action } from "./loop.ts";
import type { Mask } from "./mask.ts";
import {
  type CheckEvent,
  checksIn,
  howItEnded,
  type LoopEvent,
  type Outcome,
  type Phase,
  type Tally,
} from "./model.ts";
import type { RunPlan } from "./plan.ts";
import type { ChangedFile, ChangeGuard } from "./protection.ts";
import type { VerifyProgress } from "./result.ts";
import { type PackageScripts, showsRunner } from "./scripts.ts";
import { countTests, shortfallOf } from "./tally.ts";

/** What the base and all candidates of a run have in common. */
export interface RunContext {
  plan: RunPlan;
  goal: string;
  workbench: Workbench;
  folder: RunFolder;
  guard: ChangeGuard;
  mask: Mask;
  packageScripts: PackageScripts;
  /** What has run on the user's own tree. */
  base: LoopEvent[];
  /** Files that the checks edit even on the base, which is no hook's doing. */
  editedOnBase: Set<string>;
  onProgress?: (progress: VerifyProgress) => void;
}

interface Launched {
  outcome: Outcome;
  /** Masked. */
  output: string;
  tests?: Tally;
}

/** The commands that are there to run tests. */
const testPhases: Phase[] = ["tests", "regression", "reproduction", "holdout"];

/** Carries out the loop's actions in one checkout, and reports each as an event. It decides nothing. */
export class Executor {
  readonly checkout: Checkout;

  /** 0 while it works on the base. */
  #candidate: number;
  #signal: AbortSignal;
  readonly #context: RunContext;
  /** The checkout's path as commands see it, which a container changes. */
  #innerTop: string;
  #changes: ChangedFile[] = [];
  #findFile: ((text: string) => string | undefined) | undefined;
  #edited = false;
  #logs = 0;

  constructor(context: RunContext, checkout: Checkout, candidate: number, signal: AbortSignal) {
    this.#context = context;
    this.#innerTop = checkout.folder;
    this.checkout = checkout;
    this.#candidate = candidate;
    this.#signal = signal;
  }

  /** Goes on as a candidate, in the checkout where the base ran. */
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
    else if (action.kind === "check") await this.#check(action, events);
    else events.push(await this.#gate(action));
  }

  /** Passes only if the wrapper runs the command, in the checkout, and hands back its status. */
  async #probe(): Promise<void> {
    const { plan, workbench } = this.#context;
    const file = this.checkout.deliver("probe", "memlint was here");
    const up = workbench.base.prefix.replace(/[^/]+/g, "..");
    const { outcome, output } = await this.#run("probe", `cd ./${up} && echo "$(cat ${file}):$(pwd -P)"; exit 7`);
    const top = /^memlint was here:(.+?)\r?$/m.exec(output)?.[1];
    if (top === undefined || outcome.exitCode !== 7) {
      const refusal = plan.via === "bwrap" && bubblewrapRefusal(programPath("bwrap") as string);
      if (refusal) throw new MemlintError(refusal);
      const said = output.trim() === "" ? "" : ` It said: ${clipped(oneLine(output), 300)}`;
      throw new MemlintError(`--via ${plan.via} does not run a command in the checkout and return its status.${said}`);
    }
    this.#innerTop = top;
  }

  async #prepare(): Promise<void> {
    const { plan, workbench } = this.#context;
    await workbench.provideDependencies(this.checkout);
    if (plan.setup === undefined) return;
    const { outcome } = await this.#run("setup", plan.setup);
    if (!outcome.passed) throw new MemlintError(`The set-up ${howItEnded(outcome)}. See ${outcome.log}.`);
    await this.checkout.keepSetup();
  }

  async #prepareAgain(): Promise<void> {
    this.checkout.dropPrepared();
    await this.checkout.clean();
    await this.#prepare();
  }

  async #check({ check, attempt, round }: Action & { kind: "check" }, events: LoopEvent[]): Promise<void> {
    const { plan, guard, editedOnBase, workbench } = this.#context;
    // Within a round, a build's output is there for the tests. The next round starts from the tree again.
    if (check === plan.checks[0]) await this.#revertEdits();
    const { outcome, output, tests } = await this.#run(check.phase, check.command);
    if (!outcome.passed && workbench.blamesOverlay(this.checkout, output)) {
      // With this tree's results gone, the loop asks for its checks again, and they run on copies.
      events.splice(events.findLastIndex(({ kind }) => kind === "hook") + 1);
      await this.checkout.revertEdits();
      return this.#prepareAgain();
    }
    const edited = await this.checkout.edited();
    this.#edited = edited.length > 0;
    if (attempt === 0) for (const path of edited) editedOnBase.add(path);
    events.push({
      kind: "check",
      ...check,
      attempt,
      round,
      tree: this.checkout.tree,
      ...outcome,
      tests,
      diagnosis: outcome.passed ? undefined : readFailure(output, check.phase, outcome, this.#sources()),
      violations: guard(edited.filter((path) => !editedOnBase.has(path)).map((path) => ({ path }))),
    });
  }

  async #hook({ attempt, failure }: Action & { kind: "hook" }, events: LoopEvent[]): Promise<void> {
    const { plan, goal, guard, folder, mask, workbench } = this.#context;
    const { checkout } = this;
    await this.#revertEdits();
    await checkout.clean();
    checkout.sealPrepared();

    const fullLog = this.#deliver("failure.log", folder.read(failure.log));
    const feedback = `logs/candidate-${this.#candidate}/feedback-${attempt}.json`;
    folder.writeJson(feedback, mask.data(feedbackFor(failure, fullLog, goal)));
    const { outcome, output } = await this.#launch("hook", plan.fixHook as string, {
      MEMLINT_FEEDBACK: this.#deliver("feedback.json", folder.read(feedback)),
      MEMLINT_ATTEMPT: String(attempt),
      MEMLINT_CANDIDATE: String(this.#candidate),
    });
    this.#changes = await checkout.capture();
    this.#findFile = undefined;
    const files = this.#changes.map(({ path }) => fromRoot(workbench.base.prefix, path));
    const violations = guard(this.#changes);
    const lastLines = output
      .slice(-5000)
      .split("\n")
      .filter((line) => line.trim() !== "")
      .slice(-5)
      .map((line) => clipped(line, 300));
    // A call counts even when it is cut short.
    events.push({ kind: "hook", attempt, tree: checkout.tree, files, ...outcome, lastLines, violations });
    this.#signal.throwIfAborted();

    // The checks must see nothing of the hook's that the patch lacks: no ignored file, no doctored dependency.
    await (checkout.preparedHaveChanged() ? this.#prepareAgain() : checkout.clean());
    if (violations.length === 0 && files.length > 0) events.push(...(await this.#lintRepair(attempt)));
  }

  /** A failed lint check, if the repair brings an error of memlint's own or holds one of the user's tokens. */
  async #lintRepair(attempt: number): Promise<CheckEvent[]> {
    const { folder, mask, onProgress } = this.#context;
    const { checkout } = this;
    const started = performance.now();
    const { stagedErrors } = await import("./host/memory.ts");
    const errors = await checkout.whileStaged(() => stagedErrors(checkout.root));
    const added = (await checkout.patch()).toString().replace(/^[^+].*\n/gm, "");
    const leaked = mask.variableIn(added);
    const messages = [
      ...errors.map(({ file, line, rule, message }) => `${file}:${line}: ${message} (${rule})`),
      ...(leaked ? [`The patch holds the value of $${leaked}. Read it from the environment instead.`] : []),
    ];
    if (messages.length === 0) return [];

    const check = { phase: "lint", command: "memlint lint --staged" } as const;
    const log = this.#nextLog(check.phase);
    folder.write(log, await mask.output(`${messages.join("\n")}\n`));
    const outcome = {
      passed: false,
      exitCode: 1,
      timedOut: false,
      milliseconds: Math.round(performance.now() - started),
      log,
    };
    onProgress?.({ candidate: this.#candidate, ...check, outcome });
    const loci = errors.slice(0, 20).map(({ file, line }) => ({ file, line }));
    const diagnosis = { category: "lint" as const, failing: messages, assertion: messages[0] as string, loci };
    return [{ kind: "check", ...check, attempt, round: 1, tree: checkout.tree, ...outcome, diagnosis, violations: [] }];
  }

  async #gate({ kind, command }: Action & { kind: "holdout" | "judge" }): Promise<LoopEvent> {
    await this.#revertEdits();
    if (kind === "judge") await this.checkout.clean();
    const env = kind === "judge" ? { MEMLINT_DIFF: this.#deliver("candidate.patch", await this.checkout.patch()) } : {};
    const { outcome, output } = await this.#run(kind, command, env);
    // A holdout may copy its own tests over the visible ones.
    this.#edited = true;
    const missed =
      kind === "holdout" && !outcome.passed && readFailure(output, kind, outcome, this.#sources()).unrunnable;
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
    const { files, prefix, top } = this.#context.workbench.base;
    const all = new Set([...files, ...this.#changes.map(({ path }) => path)]);
    return { files: all, prefix, tops: [this.checkout.folder, this.#innerTop, top] };
  }

  async #run(phase: Phase, command: string, env?: Environment): Promise<Launched> {
    const result = await this.#launch(phase, command, env);
    this.#signal.throwIfAborted();
    return result;
  }

  async #launch(phase: Phase, command: string, env?: Environment): Promise<Launched> {
    const { workbench, folder, mask, onProgress } = this.#context;
    const [candidate, signal] = [this.#candidate, this.#signal];
    signal.throwIfAborted();
    const log = this.#nextLog(phase);
    const progress = mask.data({ candidate, phase, command: phase === "holdout" ? "" : command });
    if (phase !== "probe") onProgress?.(progress);
    const { output: unmasked, ...exit } = await workbench.run(this.checkout, { phase, command, env, signal });
    const output = await mask.output(unmasked);
    folder.write(log, output);

    const isGreen = exit.exitCode === 0 && !exit.timedOut;
    const tests = testPhases.includes(phase) ? countTests(output, (name) => this.#fileNamed(name)) : undefined;
    const shortfall = isGreen ? this.#shortfall(phase, command, tests) : undefined;
    const outcome = { passed: isGreen && !shortfall, ...exit, log, ...(shortfall && { shortfall }) };
    if (phase !== "probe") onProgress?.({ ...progress, outcome });
    return { outcome, output, tests };
  }

  #shortfall(phase: Phase, command: string, tests: Tally | undefined): string | undefined {
    const { plan, base, workbench, packageScripts } = this.#context;
    const isHeldToBase = this.#candidate > 0 && !plan.allowTestEdits;
    const before = isHeldToBase
      ? checksIn(base).find((event) => event.phase === phase && event.command === command)?.tests
      : undefined;
    // A runner that printed totals before, and now prints none, was made to exit before its tests.
    const isCutShort = before && !tests && showsRunner(command, workbench.base.prefix, packageScripts);
    return shortfallOf(isCutShort ? { run: 0, passed: 0 } : tests, before);
  }

  #fileNamed(name: string): string | undefined {
    this.#findFile ??= fileFinder(this.#sources());
    const path = this.#findFile(name);
    return path && textIn(this.checkout.folder, path);
  }

  #nextLog(phase: Phase): string {
    const owner = this.#candidate === 0 ? "base" : `candidate-${this.#candidate}`;
    return `logs/${owner}/${String(++this.#logs).padStart(2, "0")}-${phase}.log`;
  }
}
