import { closeSync, fstatSync, ftruncateSync, openSync, readSync, unlinkSync } from "node:fs";

const longest = 2 ** 25;
/** How much is kept from each end of a longer output. */
const kept = 2 ** 21;

export interface OutputFile {
  descriptor: number;
  /** Gives the output, or both ends of it. */
  close(): string;
}

/**
 * A command writes straight to a file, so its output takes no memory while it runs. The file is unlinked at once,
 * since the output is not masked yet. It is cut as it grows, so that an endless output cannot fill the disk.
 * `signalWriters` pauses the command for each cut, or its last lines could be lost in it.
 */
export function openOutputFile(path: string, signalWriters: (signal: "SIGSTOP" | "SIGCONT") => void): OutputFile {
  const descriptor = openSync(path, "a+");
  unlinkSync(path);
  const size = (): number => fstatSync(descriptor).size;
  const read = (from: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(Math.max(length, 0));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, from));
  };

  let cutEnd: Buffer | undefined;
  const end = (): Buffer => {
    const from = Math.max(kept, size() - kept);
    return Buffer.concat([cutEnd ?? Buffer.alloc(0), read(from, Math.min(kept, size() - from))]).subarray(-kept);
  };
  const watch = setInterval(() => {
    if (size() <= longest) return;
    signalWriters("SIGSTOP");
    const before = size();
    const first = end();
    // A write that had begun before the pause still lands.
    cutEnd = size() === before ? first : end();
    ftruncateSync(descriptor, kept);
    signalWriters("SIGCONT");
  }, 100);

  return {
    descriptor,
    close() {
      clearInterval(watch);
      const output = cutEnd || size() > longest ? joined(read(0, kept), end()) : read(0, size()).toString();
      closeSync(descriptor);
      return output;
    },
  };
}

/** The lines at the cut go too, since half of a token would not be recognised and masked. */
function joined(start: Buffer, end: Buffer): string {
  const [head, tail] = [start.subarray(0, start.lastIndexOf("\n") + 1), end.subarray(end.indexOf("\n") + 1)];
  return `${head}[memlint left out the middle of this output]\n${tail}`;
}
