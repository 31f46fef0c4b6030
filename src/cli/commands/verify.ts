import { type Command, InvalidArgumentError, Option } from "commander";
import { verifySettings } from "../../verify/options.ts";
import { addCommand, repeated, wholeNumber } from "../command.ts";

export function verifyCommand(program: Command): void {
  addCommand(program, "verify [ids...]", "run acceptance checks, and drive a bounded repair loop")
    .optionsGroup("What must pass:")
    .option("--all", "every live item's `verify:` command")
    .option("--tests <command>", "the test suite", once)
    .option("--regression <command>", "the tests that must keep passing; they run first", once)
    .option("--reproduction <command>", "the test that shows the bug", once)
    .option("--lint-hook <command>", "runs before the tests (repeatable)", repeated)
    .option("--k <n>", "how many times a green must repeat in all", wholeNumber(1))
    .option("--require-red", "the reproduction must fail before any repair")
    .option("--holdout <command>", "a last check that the fix hook never sees", once)
    .option("--judge-hook <command>", "reads $MEMLINT_DIFF, and rejects it by failing", once)
    .addOption(
      new Option("--tier <tier>", "presets for k, attempts, red gate and fanout").choices(verifySettings.tier.type),
    )
    .optionsGroup("Repair:")
    .option("--fix-hook <command>", "the repair step; it reads $MEMLINT_FEEDBACK", once)
    .option("--max-attempts <n>", "calls of the fix hook per candidate", wholeNumber(1))
    .option("--fanout <n>", "independent candidates", wholeNumber(1))
    .option("--jobs <n>", "candidates at a time (default: all)", wholeNumber(1))
    .option("--protect <glob>", "files that must not change (repeatable)", repeated)
    .option("--allow <glob>", "the only files that may change (repeatable)", repeated)
    .option("--allow-test-edits", "let the hook change tests and runner configuration")
    .optionsGroup("Where commands run:")
    .option("--via <wrapper>", "bwrap, or a command to put before `sh -c`; {dir} is the checkout")
    .option("--mount <path>", "show the hook a path, read-only, under bwrap (repeatable)", repeated)
    .option("--allow-unsafe-host", "run a fix hook without isolation")
    .option("--setup <command>", "prepares each checkout, in place of sharing dependencies", once)
    .option("--timeout <seconds>", "per command (default: 600)", Number)
    .optionsGroup("What is written:")
    .option("--record", "write a session log of the items' results")
    .option("--out <dir>", "the run folder (default: inside the git folder)")
    .option("--envelope", "also write ECL v2 hand-off envelopes")
    .action(async (ids: string[], options) => (await import("../run-verify.ts")).runVerify({ ...options, ids }));
}

/** Commander keeps the last value, so a run could pass without a check that was asked for. */
function once(command: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It was given already. Join the commands with &&.");
  return command;
}
