import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository } from "./git.ts";
import { build } from "./package.ts";

/** Results by a key that says all that they depend on. What it returns is shared, and must not be changed. */
export interface Cache {
  get<Value>(key: string): Value | undefined;
  set<Value>(key: string, value: Value): Value;
  /** Stores what is new. A cache that cannot be written is simply not kept. */
  save(): void;
}

/**
 * The cache lives in the git folder, where no pull request can forge it. Without a repository it lasts for one run.
 *
 * Each line of the file is a checksum and a batch of entries. A run appends what it learned, so an edit costs the same
 * in a layer of any size. Once a quarter of the file is such additions, it is rewritten with the entries still in use.
 */
export function openCache(repository: Repository | undefined, name: string): Cache {
  const file =
    repository && join(repository.gitDir, "memlint", "cache", `${encodeURIComponent(repository.prefix)}${name}`);
  let stored: Stored | undefined;
  const used = new Map<string, unknown>();
  let added: [string, unknown][] = [];

  return {
    get<Value>(key: string) {
      stored ??= read(file);
      const value = stored.entries.get(key) ?? used.get(key);
      if (value !== undefined) used.set(key, value);
      return value as Value | undefined;
    },
    set(key, value) {
      used.set(key, value);
      added.push([key, value]);
      return value;
    },
    save() {
      if (!file || added.length === 0) return;
      stored ??= read(file);
      try {
        const rewrites = stored.spare <= 0 || added.length > stored.entries.size / 4 + 16;
        if (rewrites) {
          mkdirSync(dirname(file), { recursive: true });
          writeFileSync(file, `${build}\n`);
        }
        const entries = rewrites ? [...used] : added;
        for (let at = 0; at < entries.length; at += BATCH)
          appendFileSync(file, lineOf(rewrites ? "=" : "+", entries.slice(at, at + BATCH)));
      } catch {}
      added = [];
    },
  };
}

const BATCH = 500;

interface Stored {
  entries: Map<string, unknown>;
  /** How many more bytes may be appended. */
  spare: number;
}

/** ASCII only, since V8 reads one-byte text much faster. */
function lineOf(sign: "=" | "+", entries: [string, unknown][]): Buffer {
  const json = JSON.stringify(entries).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const line = Buffer.from(`${sign}00000000${json}\n`, "latin1");
  line.write(checksum(line.subarray(9, -1)), 1, "latin1");
  return line;
}

function read(file: string | undefined): Stored {
  const stored: Stored = { entries: new Map(), spare: 0 };
  try {
    const bytes = file ? readFileSync(file) : undefined;
    if (bytes?.toString("latin1", 0, build.length + 1) !== `${build}\n`) return stored;
    for (let start = build.length + 1; start < bytes.length; ) {
      const end = bytes.indexOf(10, start);
      // Torn by a crash or by two runs at once. The lines before it are whole.
      if (
        end < start + 9 ||
        bytes.toString("latin1", start + 1, start + 9) !== checksum(bytes.subarray(start + 9, end))
      )
        return { ...stored, spare: 0 };
      for (const entry of JSON.parse(bytes.toString("latin1", start + 9, end)) as [string, unknown][])
        stored.entries.set(entry[0], entry[1]);
      stored.spare += bytes[start] === 61 ? (end - start) / 4 : start - end;
      start = end + 1;
    }
  } catch {}
  return stored;
}

/** Guards against damage, not against an attacker. node:crypto and node:zlib each take longer to load than this to run. */
function checksum(bytes: Uint8Array): string {
  const words = new Int32Array((bytes.length + 3) >> 2);
  new Uint8Array(words.buffer).set(bytes);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 16777619) ^ (words[at] as number)) | 0;
  return (sum >>> 0).toString(16).padStart(8, "0");
}
