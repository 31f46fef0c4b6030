import type { OptionTable, ValuesOf } from "../core/model/options.ts";

export const tiers = ["minimal", "standard", "thorough", "full"] as const;
export type VerifyTier = (typeof tiers)[number];

/** What `.memlint.json` may set as well as the caller. */
export const verifySettings = {
  tests: { type: "command", help: "the test suite", heading: "What must pass:" },
  regression: { type: "command", help: "the tests that must keep passing; they run first" },
  reproduction: { type: "command", help: "the test that shows the bug" },
  lintHook: { type: "texts", usage: "--lint-hook <command>", help: "runs before the tests" },
  k: { type: "count", help: "how many times a green must repeat in all" },
  requireRed: { type: "flag", help: "the reproduction must fail before any repair" },
  judgeHook: { type: "command", help: "reads $MEMLINT_DIFF, and rejects it by failing" },
  tier: { type: tiers, usage: "--tier <tier>", help: "presets for k, attempts, red gate and fanout" },
  fixHook: { type: "command", help: "the repair step; it reads $MEMLINT_FEEDBACK", heading: "Repair:" },
  maxAttempts: { type: "count", help: "calls of the fix hook per candidate" },
  fanout: { type: "count", help: "independent candidates" },
  jobs: { type: "count", help: "candidates at a time (default: all)" },
  protect: { type: "texts", usage: "--protect <glob>", help: "files that must not change" },
  allow: { type: "texts", usage: "--allow <glob>", help: "the only files that may change" },
  allowTestEdits: { type: "flag", help: "let the hook change tests and runner configuration" },
  via: {
    type: "text",
    usage: "--via <wrapper>",
    help: "bwrap, or a command to put before `sh -c`; {dir} is the checkout",
    heading: "Where commands run:",
  },
  setup: { type: "command", help: "prepares each checkout, in place of sharing dependencies" },
  timeout: { type: "number", usage: "--timeout <seconds>", help: "seconds per command (default: 600)" },
  envelope: { type: "flag", help: "also write ECL v2 hand-off envelopes", heading: "What is written:" },
} as const satisfies OptionTable;

/** Only the caller gives these: the hook can read the configuration, and a cloned file must not open up the machine. */
export const callerFlags = {
  holdout: { type: "command", help: "a last check that the fix hook never sees", heading: "What must pass:" },
  mount: {
    type: "texts",
    usage: "--mount <path>",
    help: "show the hook a path, read-only, under bwrap",
    heading: "Where commands run:",
  },
  allowUnsafeHost: { type: "flag", help: "run a fix hook without isolation" },
} as const satisfies OptionTable;

export type VerifySettings = ValuesOf<typeof verifySettings>;
export type VerifyFlags = VerifySettings & ValuesOf<typeof callerFlags>;
