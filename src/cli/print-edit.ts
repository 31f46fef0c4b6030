import { inert } from "../core/model/terminal.ts";
import type { EditResult } from "../write/requests.ts";
import { type CommonOptions, print } from "./command.ts";
import { writeNote } from "./host/terminal.ts";

/** A dry run prints its diff in place of `text`. New findings go to stderr, so that a script can read an id from stdout. */
export async function printEdit(flags: CommonOptions, result: EditResult, text: string): Promise<void> {
  await print(flags, result, () => inert(result.diff ?? text));
  noteFindings(flags, result);
}

export function noteFindings({ format }: CommonOptions, { diff, findings }: EditResult): void {
  if (format === "json") return;
  if (diff === "") writeNote("Nothing would change.");
  for (const { file, line, column, severity, rule, message } of findings) {
    if (severity !== "info") writeNote(inert(`${file}:${line}:${column}  ${severity}  ${rule}\n  ${message}`));
  }
}
