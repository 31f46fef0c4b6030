import type { Command as Program } from "commander";
import * as commands from "../commands.ts";
import type { Command } from "../core/model/command.ts";
import { declare, ROOT_FLAG } from "./flags.ts";
import { runAndPrint } from "./print.ts";

/** Every command but `lint`. */
export function declareOthers(program: Program): void {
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
