import { Argument, type Command } from "commander";
import { listed } from "../../core/model/words.ts";
import { type Closing, FACT_KINDS, type NewFact, type Session, type Supersession } from "../../write/requests.ts";
import { addCommand, type CommonOptions } from "../command.ts";
import { printEdit } from "../print-edit.ts";

type Flags<Request> = CommonOptions & Partial<Request> & { dryRun?: true };

/** Reads a repeatable flag whose values may also be separated by commas. */
function ids(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];
}

export function writeCommands(program: Command): void {
  const writer = (usage: string, summary: string): Command =>
    addCommand(program, usage, summary).option("--dry-run", "print the diff and write nothing");

  writer("add", "add a fact, and print its id")
    .addArgument(new Argument("<kind>").choices(FACT_KINDS))
    .argument("<text>")
    .option("--id <id>", "its id (default: made from the text)")
    .option("--serves <id>", "what it serves (repeatable; a gap serves the Vision by default)", ids)
    .option("--verify <command>", "its acceptance command")
    .action(async (kind: NewFact["kind"], text: string, flags: Flags<NewFact>) => {
      const result = await (await import("../../write/writers.ts")).add({ ...flags, kind, text });
      await printEdit(flags, result, result.id);
    });

  writer("close <id>", "tick a thread")
    .option("--note <text>", "say how it ended")
    .option("--dropped", "it was given up")
    .option("--force", "close a gap that open work serves, or that is not verified")
    .action(async (id: string, flags: Flags<Closing>) => {
      const result = await (await import("../../write/writers.ts")).close({ ...flags, id });
      await printEdit(
        flags,
        result,
        result.applied ? `${flags.dropped ? "Dropped" : "Closed"} ${result.id}.` : `${result.id} was already closed.`,
      );
    });

  writer("supersede <old>", "mark a fact as no longer true, and list what that affects")
    .option("--by <new>", "the fact that replaces it")
    .option("--retarget", "point the links to it at its successor")
    .action(async (id: string, flags: Flags<Supersession>) => {
      const result = await (await import("../../write/writers.ts")).supersede({ ...flags, id });
      const { by, affected, retargeted, unserved, gate } = result;
      const lines = [
        `${result.id} is superseded${by ? ` by ${by}` : ""}.`,
        ...(affected.length > 0 ? ["Check what was built on it:"] : []),
        ...affected.map(
          ({ id, kind, file, line }) =>
            `  ${file}:${line}  ${kind === "code" ? "code tag" : id}${retargeted.includes(id) ? "  (retargeted)" : ""}`,
        ),
        ...(unserved.length > 0
          ? [`${result.id} served ${listed(unserved)}, and its successor does not. Add the link if it should.`]
          : []),
        ...(gate ? [`The gate ${gate} stays open until a person has checked.`] : []),
      ];
      await printEdit(flags, result, lines.join("\n"));
    });

  writer("archive <id...>", "move faded or superseded facts to the archive, all or none")
    .option("--restore", "bring them back instead")
    .action(async (given: string[], flags: Flags<{ restore: true }>) => {
      const result = await (await import("../../write/writers.ts")).archive({ ...flags, ids: given });
      const [done, already] = flags.restore ? ["Restored", "live"] : ["Archived", "archived"];
      await printEdit(flags, result, result.ids.length > 0 ? `${done} ${listed(result.ids)}.` : `Already ${already}.`);
    });

  writer("log", "write a session log, and print its path")
    .requiredOption("--summary <text>", "what the session did")
    .option("--used <id,...>", "the facts that it relied on (repeatable)", ids)
    .option("--agent <name>", "who did the work")
    .action(async (flags: Flags<Session> & Session) => {
      const result = await (await import("../../write/log.ts")).log(flags);
      await printEdit(flags, result, result.files.at(-1) ?? "");
    });
}
