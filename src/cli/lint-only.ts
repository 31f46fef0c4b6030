import { declareLint } from "./lint.ts";
import { runProgram } from "./program.ts";

/** The command line for a lint that fixes nothing. Every commit waits for one, so its bundle leaves out all else. */
export function main(args: string[]): Promise<void> {
  return runProgram(args, declareLint);
}
