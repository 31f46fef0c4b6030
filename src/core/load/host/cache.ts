import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { build } from "../../host/package.ts";
import type { Repository } from "../../host/repository.ts";
import { asciiOnly } from "../../model/words.ts";

/** Plain data, and long text that is kept out of the JSON because slicing a string is far cheaper than parsing one. */
export type CacheEntry<Data = unknown> = [data: Data, prose: string];

/** Results by a key and a version that say all that they depend on. What it returns is shared, and must not be changed. */
export interface Cache {
  get<Data>(key: string, version: string): CacheEntry<Data> | undefined;
  /** The last entry that was set for a key. Asking for it does not keep it in the cache. */
  latest<Data>(key: string): { version: string; entry: CacheEntry<Data> } | undefined;
  set(key: string, version: string, entry: CacheEntry): void;
  /** Stores one entry in place of all that the cache holds. */
  replace(key: string, version: string, entry: CacheEntry): void;
  /** Stores what is new. A cache that cannot be written is simply not kept. */
  save(): void;
  /** Another cache in a file of its own, so that a run which has no use for it does not read it. */
  beside(name: string): Cache;
}

/**
 * The cache lives in the git folder, where no pull request can forge it. Without a repository it lasts for one run.
 *
 * The file is a row of batches. A run appends what it learned, so an edit costs the same in a layer of any size.
 * Once the additions come to a quarter of the file, it is rewritten with the entries still in use.
 */
export function openCache(repository: Repository | undefined, name: string): Cache {
  const file =
    repository && join(repository.gitDir, "memlint", "cache", `${encodeURIComponent(repository.prefix)}${name}`);
  let stored: Stored | undefined;
  let added: Row[] = [];

  return {
    get<Data>(key: string, version: string) {
      stored ??= read(file);
      let row = stored.newest.get(key);
      while (row && row.version !== version) row = row.older;
      if (!row) return undefined;
      // A rewrite earlier in this run left it out, as not yet used.
      if (!row.isUsed && stored.spare === Infinity) added.push(row);
      row.isUsed = true;
      return row.entry as CacheEntry<Data>;
    },
    latest<Data>(key: string) {
      stored ??= read(file);
      return stored.newest.get(key) as { version: string; entry: CacheEntry<Data> } | undefined;
    },
    set(key, version, entry) {
      stored ??= read(file);
      const row = addRow(stored, key, version, entry, true);
      if (row.older?.version === version) row.older.isUsed = false;
      added.push(row);
    },
    replace(key, version, entry) {
      stored = read(undefined);
      this.set(key, version, entry);
      this.save();
    },
    beside: (other) => openCache(repository, `${name}-${other}`),
    save() {
      if (!file || !stored || added.length === 0) return;
      const rewrites = stored.spare <= 0 || added.length > stored.rows.length / 4 + 16;
      const rows = rewrites ? stored.rows.filter(({ isUsed }) => isUsed) : added;
      added = [];
      try {
        if (rewrites) {
          mkdirSync(dirname(file), { recursive: true });
          writeFileSync(file, STAMP);
          stored.spare = Infinity;
        }
        for (let at = 0; at < rows.length; at += BATCH)
          appendFileSync(file, batchOf(rows.slice(at, at + BATCH), !rewrites));
      } catch {}
    },
  };
}

const STAMP = build.padEnd(16);
const BATCH = 1000;
/** Four 32-bit words: the checksum of the rest, whether it is an addition, and the sizes of the JSON and the prose. */
const HEADER = 16;

interface Row {
  key: string;
  version: string;
  entry: CacheEntry;
  isUsed: boolean;
  /** The row before it with the same key. */
  older: Row | undefined;
}

interface Stored {
  rows: Row[];
  newest: Map<string, Row>;
  /** How many more bytes may be appended. */
  spare: number;
}

function addRow({ rows, newest }: Stored, key: string, version: string, entry: CacheEntry, isUsed: boolean): Row {
  const row = { key, version, entry, isUsed, older: newest.get(key) };
  newest.set(key, row);
  rows.push(row);
  return row;
}

/** The JSON is ASCII and the prose UTF-16, which are the forms that V8 takes over without decoding. */
function batchOf(rows: Row[], isAddition: boolean): Buffer {
  const json = asciiOnly(
    JSON.stringify(rows.flatMap(({ key, version, entry }) => [key, version, entry[0], entry[1].length])),
  );
  const prose = rows.map(({ entry }) => entry[1]).join("");
  const bytes = Buffer.allocUnsafe(HEADER + prose.length * 2 + json.length);
  bytes.write(json, HEADER + bytes.write(prose, HEADER, "utf16le"), "latin1");
  bytes.writeUInt32LE(Number(isAddition), 4);
  bytes.writeUInt32LE(json.length, 8);
  bytes.writeUInt32LE(prose.length * 2, 12);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  return bytes;
}

/** Stops at a batch that a crash, or two runs at once, left torn. Those before it are whole. */
function read(file: string | undefined): Stored {
  const stored: Stored = { rows: [], newest: new Map(), spare: 0 };
  try {
    const bytes = file ? readFileSync(file) : undefined;
    if (bytes?.toString("latin1", 0, STAMP.length) !== STAMP) return stored;
    for (let start = STAMP.length; start < bytes.length; ) {
      const word = (at: number): number => (start + HEADER > bytes.length ? 0 : bytes.readUInt32LE(start + at * 4));
      const jsonStart = start + HEADER + word(3);
      const end = jsonStart + word(2);
      if (end > bytes.length || word(0) !== crc32(bytes.subarray(start + 4, end))) return { ...stored, spare: 0 };

      const prose = bytes.toString("utf16le", start + HEADER, jsonStart);
      const cells = JSON.parse(bytes.toString("latin1", jsonStart, end)) as unknown[];
      for (let at = 0, from = 0; at < cells.length; at += 4) {
        const to = from + (cells[at + 3] as number);
        addRow(stored, cells[at] as string, cells[at + 1] as string, [cells[at + 2], prose.slice(from, to)], false);
        from = to;
      }
      stored.spare += word(1) ? start - end : (end - start) / 4;
      start = end;
    }
  } catch {}
  return stored;
}
