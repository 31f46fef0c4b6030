import type { Fact } from "./fact.ts";
import { CONTINUITY, type Role } from "./layout.ts";
import { type Log, sortLogs } from "./log.ts";
import type { Name } from "./name.ts";
import { DEFAULT_POLICY, type Policy } from "./policy.ts";
import type { Point, Position } from "./position.ts";
import { type Citation, linkRecords } from "./records.ts";
import type { Sensitive } from "./sensitive.ts";
import { compare } from "./words.ts";

/** A fault that shows while reading one file. Each kind has a rule that reports it. */
export interface Problem extends Point {
  kind: "unreadable" | "conflict" | "footer" | "policy" | "manifest";
  message: string;
  id?: string;
  /** Tells it from the file's other problems. */
  key?: string;
}

export interface Suppression extends Point {
  rules: string[];
  /** The first and last line that it covers. Absent when it covers the file. */
  lines?: [number, number];
}

export interface Reference extends Point {
  kind: "wiki" | "path";
  target: string;
  /** A note gives it as an example, so it may never have led anywhere. */
  isExample?: true;
}

export interface StateEntry extends Point {
  key: string;
  value: string;
}

export interface IndexLine extends Position {
  id: string;
  reason: string;
  endLine: number;
  reactivated?: true;
}

/** All that one file yields. It is plain data, so that it can be cached. */
export interface LayerFile {
  path: string;
  role: Role;
  facts?: Fact[];
  /** Bullets that make claims and have no footer. They are not in the graph. */
  bullets?: Fact[];
  log?: Log;
  lineCount?: number;
  state?: StateEntry[];
  policy?: Partial<Policy>;
  index?: IndexLine[];
  citations?: Citation[];
  references?: Reference[];
  /** What its live text may be naming in the code. */
  names?: Name[];
  suppressions?: Suppression[];
  problems?: Problem[];
  /** Present if anything was masked, even where all of it is waived. */
  sensitive?: Sensitive[];
}

export interface Layer {
  /** In order of their paths. */
  files: LayerFile[];
  facts: Fact[];
  /** Oldest first. */
  logs: Log[];
  /** When it was read. This only tells which logs are misdated: ages count logs, and never days. */
  readAt: Date;
  policy: Policy;
  state: StateEntry[];
  index: IndexLine[];
  continuityLines: number;
}

export function assemble(files: LayerFile[]): Layer {
  files.sort((a, b) => compare(a.path, b.path));
  const logs: Log[] = [];
  const others: LayerFile[] = [];
  for (const file of files) {
    if (file.log) logs.push(file.log);
    else others.push(file);
  }
  const continuity = others.find(({ path }) => path === CONTINUITY);
  return {
    files,
    facts: linkRecords(others.flatMap(({ facts }) => facts ?? [])),
    logs: sortLogs(logs),
    readAt: new Date(),
    policy: { ...DEFAULT_POLICY, ...others.find(({ role }) => role === "policy")?.policy },
    state: continuity?.state ?? [],
    index: others.find(({ role }) => role === "index")?.index ?? [],
    continuityLines: continuity?.lineCount ?? 0,
  };
}

export function stateEntry({ state }: Layer, key: string): StateEntry | undefined {
  return state.find((entry) => entry.key === key);
}

export function hasProblem(file: LayerFile, kind: Problem["kind"]): boolean {
  return file.problems?.some((problem) => problem.kind === kind) ?? false;
}
