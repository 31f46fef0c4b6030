import type { LayerFile } from "../model/layer.ts";
import { nameOfLog } from "../model/layout.ts";
import type { Declaration, Log } from "../model/log.ts";
import type { CacheEntry } from "./host/cache.ts";

// How a parsed file is cached. A large layer is mostly logs and the text of archived facts, so those are kept small.

type Cell = string | number;

const LABELS = ["referenced", "created", ""];

/** Four cells for each plain declaration, or else one with the whole of it. The commonest labels go by number. */
type PackedLog = [
  declarations: (Cell | Declaration)[],
  mentions: string[],
  ofLog?: Partial<Log>,
  ofFile?: Partial<LayerFile>,
];

export type Packed = PackedLog | [file: LayerFile, textLengths: number[]];

export function pack({ log, facts, ...file }: LayerFile): CacheEntry<Packed> {
  if (!log) {
    const texts = facts?.map(({ text }) => text) ?? [];
    return [
      [{ ...file, facts: facts?.map((fact) => ({ ...fact, text: "" })) }, texts.map(({ length }) => length)],
      texts.join(""),
    ];
  }
  const { name: _name, file: _file, summary, mentions, declarations, ...ofLog } = log;
  const { path: _path, role: _role, ...ofFile } = file;
  const cells: PackedLog[0] = [];
  for (const one of declarations) {
    const label = LABELS.indexOf(one.label);
    if (one.leads || one.command) cells.push({ ...one, id: copyOf(one.id), label: copyOf(one.label) });
    else cells.push(copyOf(one.id), one.line, one.column, label < 0 ? copyOf(one.label) : label);
  }
  const isPlain = Object.keys(ofLog).length + Object.keys(ofFile).length === 0;
  const words = mentions.map(copyOf);
  return [isPlain ? [cells, words] : [cells, words, ofLog, ofFile], copyOf(summary)];
}

/** In V8 a string cut from a text keeps all of that text in memory. Joining it to another makes a copy. */
function copyOf(text: string): string {
  return ` ${text}`.slice(1);
}

export function unpack(path: string, [packed, prose]: CacheEntry<Packed>): LayerFile {
  if (!Array.isArray(packed[0])) {
    const [file, lengths] = packed as [LayerFile, number[]];
    let end = 0;
    const facts = file.facts?.map((fact, at) => {
      const start = end;
      end += lengths[at] as number;
      return { ...fact, text: prose.slice(start, end) };
    });
    return { ...file, facts };
  }
  const [cells, mentions, ofLog, ofFile] = packed as PackedLog;
  const declarations: Declaration[] = [];
  for (let at = 0; at < cells.length; at++) {
    const id = cells[at] as string | Declaration;
    if (typeof id === "object") {
      declarations.push(id);
      continue;
    }
    const label = cells[at + 3] as Cell;
    declarations.push({
      id,
      line: cells[at + 1] as number,
      column: cells[at + 2] as number,
      label: typeof label === "number" ? (LABELS[label] as string) : label,
    });
    at += 3;
  }
  const log = { name: nameOfLog(path), file: path, summary: prose, mentions, declarations };
  return ofLog ? { path, role: "log", log: { ...log, ...ofLog }, ...ofFile } : { path, role: "log", log };
}
