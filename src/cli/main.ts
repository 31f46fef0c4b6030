import type { Command as Program } from "commander";
import * as commands from "../commands.ts";
import type { Command } from "../core/model/command.ts";
import { fixAndLint } from "./fix.ts";
import { declare, ROOT_FLAG } from "./flags.ts";
import { declareLint } from "./lint.ts";
import { runAndPrint } from "./print.ts";
import { runProgram } from "./program.ts";

/** The whole command line. */
export function main(args: string[]): Promise<void> {
  return runProgram(args, declareAll);
}

function declareAll(program: Program): void {
  declareLint(program, fixAndLint);
  const declarations = Object.values(commands).map(({ declaration }): Command => declaration);
  for (const command of declarations.filter(({ name, summary }) => summary && name !== "lint")) {
    declare(program, command, async (flags) => {
      if (command.name === "verify") await (await import("./run-verify.ts")).runVerify(flags);
      else await runAndPrint(command, flags);
    });
  }
  program
    .command("mcp")
    .description("serve the same jobs to agents, over stdio")
    .option(...ROOT_FLAG)
    .action(async ({ root }: { root?: string }) => (await import("../mcp/server.ts")).serve(declarations, root));
}
