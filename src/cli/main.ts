import { Command, CommanderError } from "commander";
import { packageVersion } from "../core/host/package.ts";
import { MemlintError, messageOf } from "../core/model/errors.ts";
import { printable } from "../core/model/terminal.ts";
import { writeNote, writeOut } from "./host/terminal.ts";
import { declareLint } from "./lint.ts";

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
  const bare = args.length === 0 || /^(?!(?:-h|--help|-V|--version)$)-/.test(args[0] ?? "");
  const words = bare ? ["lint", ...args] : args;
  declareLint(program);
  // Declaring the other commands would add a millisecond to every commit.
  if (words[0] !== "lint") (await import("./other-commands.ts")).declareOthers(program);

  try {
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      writeNote(`memlint: ${printable(messageOf(error))}`);
      process.exitCode = error instanceof MemlintError ? error.exitCode : 2;
    }
  }
}
