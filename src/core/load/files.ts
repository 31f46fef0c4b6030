import { assemble, type Layer, type LayerFile } from "../model/layer.ts";
import type { Role } from "../model/roles.ts";
import { type Content, decode, FAULTS, type FileSource, normalized, readOne } from "../model/source.ts";
import { excessOf } from "../parse/limits.ts";
import type { Memo } from "../parse/outline.ts";
import type { Cache } from "./host/cache.ts";
import { type Packed, pack, unpack } from "./packing.ts";

export interface Caches {
  /** What each file yields, by path and version. */
  files: Cache;
  /** What remark made of each piece of text. */
  pieces: Cache;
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
    const { masked, found } = await findSensitive(text);
    const parsed: LayerFile = { ...parseFile(path, role, masked, memo), ...(masked !== text && { sensitive: found }) };
    makeComparable(parsed, text, masked);
    const entry = pack(parsed);
    const version = source.files.get(path);
    if (version) caches.files.set(path, version, entry);
    files.push(parsed.log ? unpack(path, entry) : parsed);
  }
  return files;
}

export function unreadable(path: string, role: Role, fault: string): LayerFile {
  const message = `memlint cannot read this file: ${fault}`;
  return { path, role, problems: [{ rule: "unreadable-file", line: 1, column: 1, message }] };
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
