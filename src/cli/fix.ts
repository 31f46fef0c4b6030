import { printable } from "../core/model/terminal.ts";
import { fix } from "../write/commands/fix.ts";
import { writeNote } from "./host/terminal.ts";
import { type LintFlags, runLint } from "./lint.ts";
import { runAndPrint } from "./print.ts";

/** A lint that may have `--fix`. */
export async function fixAndLint(flags: LintFlags): Promise<void> {
  if (flags.fix && flags.dryRun) return runAndPrint(fix.declaration, flags);
  if (flags.fix) {
    const { root, cache, rules } = flags;
    const { note, isRefused } = await (await import("../write/fix-findings.ts")).fixBeforeLint({ root, cache, rules });
    if (note) writeNote(printable(note));
    if (isRefused) process.exitCode = 1;
  }
  return runLint(flags);
}
