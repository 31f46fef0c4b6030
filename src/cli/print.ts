import type { Command } from "../core/model/command.ts";
import { type Colors, colorsFor, printable } from "../core/model/terminal.ts";
import type { EditResult } from "../write/result.ts";
import type { OutputFlags } from "./flags.ts";
import { wantsColor, writeNote, writeOut, writeOutputFile } from "./host/terminal.ts";

/** Runs a command and prints its result. */
export async function runAndPrint<Options, Result extends object>(
  command: Command<Options, Result>,
  { format, output, ...given }: OutputFlags,
): Promise<void> {
  const options = given as Options;
  const page = format === "html" ? await command.page?.(options) : undefined;
  const result = page ? page.result : await command.run(options);
  const edit = result && "files" in result && "findings" in result ? (result as object as EditResult) : undefined;
  const json = format === "json" && (await command.json?.(result as Result));
  await print({ format, output }, json || result, async (colors) => {
    // A dry run prints its diff and nothing else.
    if (edit?.diff !== undefined) return printable(edit.diff);
    if (page) return page.html;
    const text = (await command.render?.(result as Result, { format, colors }, options)) ?? "";
    return edit ? printable(text) : text;
  });
  if (format === "json") return;
  for (const note of command.notes?.(result as Result) ?? []) writeNote(printable(note));
  if (edit) noteFindings(edit);
}

/** Prints `result` for `--format json`, and otherwise what `render` makes of it. It gives what it printed. */
export async function print(
  { format, output }: OutputFlags,
  result: unknown,
  render: (colors: Colors) => Promise<string>,
): Promise<string> {
  const text = format === "json" ? jsonOf(result) : await render(colorsFor(!output && wantsColor()));
  const whole = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  if (output) writeOutputFile(output, whole);
  else writeOut(whole);
  return whole;
}

function jsonOf(result: unknown): string {
  return typeof result === "string" ? result : JSON.stringify(result, null, 2);
}

/** A writer's new findings go to stderr, so that a script can read an id from stdout. */
function noteFindings({ diff, findings, droppedGuards = [] }: EditResult): void {
  for (const { what, gate } of droppedGuards)
    writeNote(printable(`${what} The gate ${gate} waits for a person to agree.`));
  if (diff === "") writeNote("Nothing would change.");
  for (const { file, line, column, severity, rule, message } of findings) {
    if (severity !== "info") writeNote(printable(`${file}:${line}:${column}  ${severity}  ${rule}\n  ${message}`));
  }
}
