import { Argument, Option as Flag, InvalidArgumentError, type Command as Program } from "commander";
import type { Command } from "../core/model/command.ts";
import type { Option } from "../core/model/options.ts";

export const ROOT_FLAG = ["--root <dir>", "the folder that holds memory/ (default: the nearest one)"] as const;

/** The flags that every command has. */
export interface OutputFlags {
  root?: string;
  format: string;
  output?: string;
}

/** Adds a command to the program. `action` gets its arguments and flags under the names that it declares. */
export function declare<Values>(
  program: Program,
  { name, summary = "", options, formats = ["text", "json"] }: Command,
  action: (values: Values & OutputFlags) => Promise<void>,
): void {
  const command = program
    .command(name)
    .description(summary)
    .option(...ROOT_FLAG)
    .addOption(new Flag("--format <format>", "output format").choices(formats).default(formats[0]))
    .option("--output <file>", "write the result to a file");
  const readers = Object.entries(options).map(([key, option]) => {
    const read = /^[<[]/.test(option.usage ?? "") ? addArgument(command, option) : addFlag(command, key, option);
    return () => [key, read()];
  });
  command.action(() => {
    const { root, format, output } = command.opts();
    const given = readers.map((read) => read()).filter(([, value]) => value !== undefined);
    return action({ root, format, output, ...Object.fromEntries(given) });
  });
}

function addArgument(command: Program, { type, usage = "", help }: Option): () => unknown {
  const argument = new Argument(usage, help);
  const at = command.registeredArguments.length;
  command.addArgument(typeof type === "string" ? argument : argument.choices(type));
  return () => (type === "words" ? command.processedArgs[at].join(" ") : command.processedArgs[at]);
}

const PLACEHOLDERS: Record<string, string> = { flag: "", count: " <n>", ids: " <id,...>", command: " <command>" };

function addFlag(command: Program, key: string, option: Option): () => unknown {
  const { type, help, required = false, heading, conflicts = [] } = option;
  const usage =
    option.usage ??
    `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}${PLACEHOLDERS[String(type)] ?? " <text>"}`;
  const flag = new Flag(usage, help).makeOptionMandatory(required).conflicts([...conflicts]);
  if (typeof type !== "string") flag.choices(type);
  else if (type !== "flag" && !flag.variadic) flag.argParser((value, earlier) => parsed(option, value, earlier));
  if (!flag.variadic && (type === "texts" || type === "ids")) flag.description += " (repeatable)";
  if (heading) command.optionsGroup(heading);
  command.addOption(flag);
  return () => command.getOptionValue(flag.attributeName());
}

/** `earlier` is what the same flag has given so far. */
function parsed({ type, least = 1 }: Option, value: string, earlier: unknown): unknown {
  if (type === "texts" || type === "ids")
    return [...((earlier as string[]) ?? []), ...(type === "ids" ? value.split(/[\s,]+/).filter(Boolean) : [value])];
  // Keeping only the last would let a run pass without a check that was asked for.
  if (type === "command" && earlier !== undefined)
    throw new InvalidArgumentError("It was given already. Join the commands with &&.");
  if (type === "count" && !(/^\d+$/.test(value) && Number(value) >= least))
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  return type === "count" || type === "number" ? Number(value) : value;
}
