import { fstatSync, writeFileSync, writeSync } from "node:fs";
import { MemlintError, messageOf } from "../../core/model/errors.ts";

/** Writes straight to the descriptor, since setting up `process.stdout` costs a tenth of a cached lint. */
export function writeOut(text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    if (process.platform !== "win32") while (written < bytes.length) written += writeSync(1, bytes, written);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EPIPE") return;
    if (code !== "EAGAIN") throw new MemlintError(`Cannot write the output: ${messageOf(error)}`);
  }
  // The stream waits for a slow pipe, and knows how to talk to a Windows console.
  if (written < bytes.length) process.stdout.on("error", () => {}).write(bytes.subarray(written));
}

export function writeNote(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function writeOutputFile(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw new MemlintError(`Cannot write --output ${path}: ${messageOf(error)}`);
  }
}

export function wantsColor(): boolean {
  const { NO_COLOR, TERM } = process.env;
  return !NO_COLOR && TERM !== "dumb" && fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
}
