import { Command, CommanderError } from "commander";
import { packageVersion } from "../host/package.ts";
import { writeNote, writeOut } from "../host/terminal.ts";
import { MemlintError, messageOf } from "../model/errors.ts";
import { inert } from "../report/terminal.ts";
import { commands } from "./commands/index.ts";

export async function main(args: string[]): Promise<void> {
  const program = new Command("memlint")
    .description("Lint project memory in Markdown, and its trace from code to Vision.")
    .helpOption("-h, --help", "show this help")
    .option("-V, --version", "print the version")
    .enablePositionalOptions()
    .exitOverride()
    .on("option:version", () => {
      writeOut(`${packageVersion()}\n`);
      throw new CommanderError(0, "commander.version", "");
    });
  for (const register of commands) register(program);

  const bare = args.length === 0 || /^(?!(?:-h|--help|-V|--version)$)-/.test(args[0] ?? "");
  try {
    await program.parseAsync(bare ? ["lint", ...args] : args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      writeNote(`memlint: ${inert(messageOf(error))}`);
      process.exitCode = error instanceof MemlintError ? error.exitCode : 2;
    }
  }
}
