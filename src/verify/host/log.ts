import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";

/** How much is kept from each end of a long log. */
const kept = 2 ** 21;
const longest = 2 ** 25;
const cutNote = Buffer.from("\n[memlint left out the middle of this output]\n");

export interface Log {
  descriptor: number;
  /** Gives the output, or both ends of it. */
  close(): string;
}

/**
 * Commands write straight to the file, so output takes no memory. An endless one must not fill the disk either, so the
 * file is cut as it grows. `signalWriters` holds them still for that, or their last words could fall into the cut.
 */
export function openLog(path: string, signalWriters: (signal: "SIGSTOP" | "SIGCONT") => void): Log {
  const descriptor = openSync(path, "a+");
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
  const cut = (): Buffer => {
    const before = size();
    const first = end();
    // A write that had already begun still lands.
    cutEnd = size() === before ? first : end();
    ftruncateSync(descriptor, kept);
    return cutEnd;
  };
  const watch = setInterval(() => {
    if (size() <= longest) return;
    signalWriters("SIGSTOP");
    cut();
    signalWriters("SIGCONT");
  }, 100);

  return {
    descriptor,
    close() {
      clearInterval(watch);
      if (cutEnd || size() > longest) writeSync(descriptor, Buffer.concat([cutNote, cut()]));
      const output = size() > 2 * kept ? Buffer.concat([read(0, kept), cutNote, end()]) : read(0, size());
      closeSync(descriptor);
      return output.toString();
    },
  };
}
