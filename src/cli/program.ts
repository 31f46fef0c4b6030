import { Command, CommanderError } from "commander";
import { packageVersion } from "../core/host/package.ts";
import { MemlintError, messageOf } from "../core/model/errors.ts";
import { printable } from "../core/model/terminal.ts";
import { writeNote, writeOut } from "./host/terminal.ts";

export async function runProgram(args: string[], declareCommands: (program: Command) => void): Promise<void> {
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
  declareCommands(program);

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      writeNote(`memlint: ${printable(messageOf(error))}`);
      process.exitCode = error instanceof MemlintError ? error.exitCode : 2;
    }
  }
}
