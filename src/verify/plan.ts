import { MemlintError } from "../core/model/errors.ts";
import type { PlannedCheck } from "./model.ts";
import { tiers, type VerifyFlags, type VerifySettings, type VerifyTier } from "./options.ts";

/** The options of a run, checked and with every default filled in. */
export interface RunPlan extends Pick<VerifyFlags, "fixHook" | "judgeHook" | "holdout" | "setup" | "via" | "envelope"> {
  /** In the order that they run. */
  checks: PlannedCheck[];
  /** The commands of each chosen item, in its order. They are among the checks. */
  acceptance: string[][];
  k: number;
  maxAttempts: number;
  requireRed: boolean;
  fanout: number;
  jobs: number;
  timeout: number;
  protect: string[];
  allow: string[];
  allowTestEdits: boolean;
  mount: string[];
  /** Why the run cannot pass whatever its checks do: an item's command cannot be run. */
  obstacle?: string;
}

const presets: Record<VerifyTier, Pick<RunPlan, "k" | "maxAttempts" | "requireRed" | "fanout">> = {
  minimal: { k: 1, maxAttempts: 1, requireRed: false, fanout: 1 },
  standard: { k: 2, maxAttempts: 3, requireRed: false, fanout: 1 },
  thorough: { k: 3, maxAttempts: 3, requireRed: true, fanout: 1 },
  full: { k: 5, maxAttempts: 1, requireRed: true, fanout: 3 },
};

/** Flags override the configuration, which overrides the tier. */
export function planRun(flags: VerifyFlags, configured: VerifySettings = {}, acceptance: string[][] = []): RunPlan {
  const options = merged(flags, configured);
  checkValues(options);
  const { fixHook, judgeHook, holdout, setup, via, envelope, mount = [] } = options;
  const checks = [
    ...checksOf("lint", options.lintHook ?? []),
    ...checksOf("tests", [options.tests]),
    ...checksOf("regression", [options.regression]),
    ...checksOf("reproduction", [options.reproduction, ...acceptance.flat()]),
  ];
  const reproduces = checks.some(({ phase }) => phase === "reproduction");

  if (checks.length === 0) refuse("Nothing to run. Give an id, --all, --tests, or --regression and --reproduction.");
  if (options.tests && options.regression) refuse("--tests and --regression name the same suite. Give one of them.");
  if (options.requireRed && !reproduces) refuse("--require-red needs a reproduction: give --reproduction or an id.");
  if (fixHook && !via && !flags.allowUnsafeHost) {
    refuse("A fix hook runs code that nobody has read. Isolate it with --via bwrap, or pass --allow-unsafe-host.");
  }
  if (!fixHook && (flags.fanout ?? 1) > 1) refuse("--fanout needs a --fix-hook to make the candidates.");
  if (mount.length > 0 && via !== "bwrap") refuse("--mount works only with --via bwrap.");

  const preset = presets[options.tier ?? "standard"];
  const fanout = options.fanout ?? preset.fanout;
  return {
    checks,
    acceptance,
    fixHook,
    judgeHook,
    holdout,
    setup,
    via,
    mount,
    envelope,
    k: options.k ?? preset.k,
    maxAttempts: options.maxAttempts ?? (fanout > 1 ? 1 : preset.maxAttempts),
    requireRed: options.requireRed ?? (preset.requireRed && reproduces && fixHook !== undefined),
    fanout,
    jobs: Math.min(options.jobs ?? fanout, fanout),
    timeout: options.timeout ?? 600,
    protect: options.protect ?? [],
    allow: options.allow ?? [],
    allowTestEdits: options.allowTestEdits ?? false,
  };
}

/** Every command that the run may start. */
export function commandsOf({ checks, fixHook, judgeHook, holdout, setup, via }: RunPlan): string[] {
  return [...checks.map(({ command }) => command), fixHook, judgeHook, holdout, setup, via].flatMap(
    (each) => each ?? [],
  );
}

function merged(flags: VerifyFlags, configured: VerifySettings): VerifyFlags {
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  return {
    ...configured,
    // --tests and --regression name the same suite, so either flag replaces both settings.
    ...((flags.tests ?? flags.regression) === undefined ? {} : { tests: undefined, regression: undefined }),
    ...given,
    // A flag adds protection. It never takes away what the project asks for.
    protect: [...(configured.protect ?? []), ...(flags.protect ?? [])],
  };
}

/** Timers overflow at 2^31 milliseconds. */
const longestTimeout = 2_000_000;

function checkValues(options: VerifyFlags): void {
  const flag = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  for (const [key, value] of Object.entries(options)) {
    // An unset shell variable gives an empty command, and an empty command passes.
    if ([value].flat().some((text) => typeof text === "string" && text.trim() === "")) refuse(`${flag(key)} is empty.`);
  }
  for (const key of ["k", "maxAttempts", "fanout", "jobs"] as const) {
    const value = options[key] ?? 1;
    if (!Number.isInteger(value) || value < 1) refuse(`${flag(key)} must be a whole number, 1 or more.`);
  }
  const { timeout = 1, tier = "standard" } = options;
  if (!(timeout > 0 && timeout <= longestTimeout)) {
    refuse(`--timeout must be a number of seconds above 0, and at most ${longestTimeout}.`);
  }
  if (!tiers.includes(tier)) refuse(`--tier must be one of ${tiers.join(", ")}.`);
}

function checksOf(phase: PlannedCheck["phase"], commands: (string | undefined)[]): PlannedCheck[] {
  return [...new Set(commands)].flatMap((command) => (command === undefined ? [] : [{ phase, command }]));
}

function refuse(message: string): never {
  throw new MemlintError(message);
}
