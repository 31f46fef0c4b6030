import { type Command, InvalidArgumentError, Option } from "commander";
import { type Colors, colorsFor } from "../core/model/terminal.ts";
import { wantsColor, writeOut, writeOutputFile } from "./host/terminal.ts";

export interface CommonOptions {
  root?: string;
  format: string;
  output?: string;
}

/** Adds a command with the flags that all of them share. The first format is the default. */
export function addCommand(program: Command, usage: string, summary: string, formats = ["text", "json"]): Command {
  return program
    .command(usage)
    .description(summary)
    .option("--root <dir>", "the folder that holds memory/ (default: the nearest one)")
    .addOption(new Option("--format <format>", "output format").choices(formats).default(formats[0]))
    .option("--output <file>", "write the result to a file");
}

/** Prints `result` for `--format json`, and otherwise what `render` makes of it. */
export async function print(
  { format, output }: CommonOptions,
  result: { version: 1 },
  render: (colors: Colors) => string | Promise<string>,
): Promise<void> {
  const text = format === "json" ? JSON.stringify(result, null, 2) : await render(colorsFor(!output && wantsColor()));
  const whole = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  if (output) writeOutputFile(output, whole);
  else writeOut(whole);
}

/** Reads a repeatable flag. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least) return Number(value);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}
