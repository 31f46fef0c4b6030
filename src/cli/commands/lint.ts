import { type Command, Option } from "commander";
import { addCommand, type CommonOptions, repeated, wholeNumber } from "../command.ts";

export interface LintFlags extends CommonOptions {
  strict?: true;
  maxWarnings?: number;
  staged?: true;
  range?: string[];
  fix?: true;
  dryRun?: true;
  rule?: string[];
  verbose?: true;
  writeBaseline?: true;
  scanFiles?: string[];
  cache: boolean;
}

export function lintCommand(program: Command): void {
  const others = ["staged", "range", "scanFiles"];
  addCommand(program, "lint", "check the memory layer (the default command)", [
    "text",
    "json",
    "sarif",
    "github",
    "gitlab",
  ])
    .option("--strict", "fail on warnings too")
    .option("--max-warnings <n>", "fail on more than n warnings", wholeNumber(0))
    .addOption(
      new Option("--staged", "lint what would be committed; only new findings fail").conflicts(["range", "scanFiles"]),
    )
    .addOption(
      new Option("--range <base...>", "the same for a branch: BASE, BASE HEAD or BASE..HEAD").conflicts("scanFiles"),
    )
    .addOption(new Option("--fix", "apply the safe fixes, then report what is left").conflicts(others))
    .option("--dry-run", "with --fix: print the diff and write nothing")
    .option("--rule <name>", "only this rule or family (repeatable)", repeated)
    .option("--verbose", "list everything that the text format folds")
    .addOption(
      new Option("--write-baseline", "accept today's findings in .memlint-baseline.json").conflicts([
        ...others,
        "rule",
        "dryRun",
      ]),
    )
    .option("--scan-files <file...>", "look only for credentials, in any files")
    .option("--no-cache", "neither read nor write the cache")
    .action(async (flags: LintFlags) => (await import("../run-lint.ts")).runLint(flags));
}
