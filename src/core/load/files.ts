import { assemble, type Layer, type LayerFile } from "../model/layer.ts";
import type { Role } from "../model/roles.ts";
import { type Content, decode, FAULTS, type FileSource, normalized, readOne } from "../model/source.ts";
import { excessOf } from "../parse/limits.ts";
import type { Memo } from "../parse/outline.ts";
import type { Cache } from "./host/cache.ts";
import { type Packed, pack, unpack } from "./packing.ts";
import type { Reading } from "./reread.ts";

export interface Caches {
  /** What each file yields, by path and version. */
  files: Cache;
  /** What remark made of each piece of text. */
  pieces: Cache;
}

/** Uses what remark made of pieces before, and stores none. So the text need not be masked. */
export function knownPieces(caches?: Caches): Memo {
  const added = new Map<string, unknown>();
  return <Result>(key: string, parse: () => Result): Result => {
    if (!added.has(key)) added.set(key, caches?.pieces.get<Result>(key, "")?.[0] ?? parse());
    return added.get(key) as Result;
  };
}

/** Reads the layer in a source. When every file is cached, no parser is loaded. */
export async function loadLayer(source: FileSource, caches: Caches): Promise<Layer> {
  return assemble(await loadFiles(source, source.files.keys(), caches));
}

export async function loadFiles(source: FileSource, paths: Iterable<string>, caches: Caches): Promise<LayerFile[]> {
  const files: LayerFile[] = [];
  const uncached: string[] = [];
  for (const path of paths) {
    const version = source.files.get(path);
    const cached = version && caches.files.get<Packed>(path, version);
    const file = cached && unpack(path, cached);
    // The configuration can give an unchanged file another role.
    if (file && (file.log || file.role === source.roleOf(path))) files.push(file);
    else if (source.roleOf(path)) uncached.push(path);
  }
  for (const file of await parseFiles(source, uncached, caches)) files.push(file);
  return files;
}

export async function parseFiles(source: FileSource, paths: string[], caches: Caches): Promise<LayerFile[]> {
  if (paths.length === 0) return [];
  const { parseFile } = await import("../parse/file.ts");
  const { findSensitive } = await import("../secrets/scan.ts");
  const { makeComparable } = await import("./comparable.ts");
  const memo: Memo = <Result>(key: string, parse: () => Result): Result => {
    const known = caches.pieces.get<Result>(key, "");
    if (known) return known[0];
    const result = parse();
    caches.pieces.set(key, "", [result, ""]);
    return result;
  };

  const files: LayerFile[] = [];
  for (const [path, content] of source.read(paths)) {
    const role = source.roleOf(path) as Role;
    const text = textOf(content);
    if (typeof text !== "string") {
      files.push(unreadable(path, role, text.fault));
      continue;
    }
    const read = async (raw: string): Promise<Reading> => {
      const { masked, found } = await findSensitive(raw);
      const file: LayerFile = { ...parseFile(path, role, masked, memo), ...(masked !== raw && { sensitive: found }) };
      makeComparable(file, raw, masked);
      return { file, masked };
    };
    const version = source.files.get(path);
    const { file: parsed } = await (role === "continuity" ? readEdited(path, version, text, caches, read) : read(text));
    const entry = pack(parsed);
    if (version) caches.files.set(path, version, entry);
    files.push(parsed.log ? unpack(path, entry) : parsed);
  }
  return files;
}

/** For the one large file that every session edits. Its masked text is kept, so that the next reading can tell what changed. */
async function readEdited(
  path: string,
  version: string | undefined,
  text: string,
  { files }: Caches,
  read: (text: string) => Promise<Reading>,
): Promise<Reading> {
  const { reread } = await import("./reread.ts");
  const texts = files.beside("texts");
  const [lastFile, lastText] = [files.latest<Packed>(path), texts.latest(path)];
  const reading = await (lastFile && lastFile.version === lastText?.version
    ? reread(text, { file: unpack(path, lastFile.entry), masked: lastText.entry[1] }, read)
    : read(text));
  if (version) texts.replace(path, version, [null, reading.masked]);
  return reading;
}

export function unreadable(path: string, role: Role, fault: string): LayerFile {
  const message = `memlint cannot read this file: ${fault}`;
  return { path, role, problems: [{ kind: "unreadable", line: 1, column: 1, message }] };
}

/** Unmasked text with LF line ends. */
export function textOf(content: Content): string | { fault: string } {
  if ("fault" in content) return content;
  const text = decode(content);
  if (text === undefined) return { fault: FAULTS.encoding };
  const plain = normalized(text);
  const fault = excessOf(plain);
  return fault ? { fault } : plain;
}

/** The masked lines of any file, or none if it cannot be read. `known` spares a clean file a second scan. */
export async function maskedLines(source: FileSource, path: string, known: LayerFile | undefined): Promise<string[]> {
  const text = textOf(readOne(source, path));
  if (typeof text !== "string") return [];
  if (known && !known.sensitive) return text.split("\n");
  const { findSensitive } = await import("../secrets/scan.ts");
  return (await findSensitive(text, { path })).masked.split("\n");
}
