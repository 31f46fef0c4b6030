import { readFileSync } from "node:fs";
import { replaceFile } from "../../../core/host/writes.ts";
import { MemlintError, messageOf, refusal } from "../../../core/model/errors.ts";
import { decode } from "../../../core/model/source.ts";
import { isMergeable, mergeTexts } from "../file.ts";
import { mapSides, type Sides } from "../sides.ts";

/**
 * What git runs as the merge driver. It replaces the file `ours` with the result, in one step, so that after any failure
 * git can still merge the three files in its own way. `path` is the file's path in the repository.
 */
export function mergeVersions(
  files: Sides<string>,
  path: string,
  markerSize: number,
): { version: 1; conflicts: number } {
  const inLayer = path.replace(/^.*\/(?=memory\/)/s, "");
  if (!isMergeable(inLayer)) throw refusal(`${path} holds neither facts nor a log, so it is not merged by id.`);
  const { text, conflicts } = mergeTexts(inLayer, mapSides(files, read), markerSize);
  replaceFile(files.ours, text);
  return { version: 1, conflicts };

  function read(file: string): string {
    let bytes: Uint8Array;
    try {
      bytes = readFileSync(file);
    } catch (error) {
      throw new MemlintError(`Cannot read ${file}: ${messageOf(error)}`);
    }
    const text = decode(bytes);
    if (text === undefined) throw refusal(`${path} cannot be merged by id: one version of it is not UTF-8.`);
    return text;
  }
}
