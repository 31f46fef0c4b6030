import type { Match, Query } from "../model/code.ts";
import { groupBy } from "../model/lists.ts";
import { decode, normalized } from "../model/source.ts";
import type { Expression } from "./expression.ts";

/** One pattern of one query. */
export interface Probe {
  query: Query;
  /** Text that every match holds. It may be empty. */
  needle: string;
  /** Gives the test for one line. */
  prepare(): Promise<Expression["indexIn"]>;
}

/** With the `needles` of an earlier search, an expression is compiled only once a file holds its needle. */
export async function probesOf(query: Query, needles?: string[]): Promise<Probe[] | { fault: string }> {
  const probes: Probe[] = [];
  for (const [at, pattern] of query.patterns.entries()) {
    let prepared: Promise<Expression | { fault: string }> | undefined;
    const once = (): Promise<Expression | { fault: string }> => {
      prepared ??= expressionOf(query, pattern);
      return prepared;
    };
    const known = needles?.[at];
    const read = known === undefined ? await once() : { needle: known };
    if ("fault" in read) return read;
    probes.push({ query, needle: read.needle, prepare: async () => ((await once()) as Expression).indexIn });
  }
  return probes;
}

async function expressionOf({ kind }: Query, pattern: string): Promise<Expression | { fault: string }> {
  if (kind === "expression") return (await import("./expression.ts")).readExpression(pattern);
  return { needle: pattern, indexIn: (line) => line.indexOf(pattern) };
}

/** The text of a source file, or nothing for a binary one. Bytes in an older encoding become U+FFFD. */
export function sourceText(bytes: Uint8Array): string | undefined {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  if (mark === 0xfffe || mark === 0xfeff) {
    return normalized(new TextDecoder(mark === 0xfffe ? "utf-16le" : "utf-16be").decode(bytes));
  }
  const text = bytes.subarray(0, 8000).includes(0) ? decode(bytes) : new TextDecoder().decode(bytes);
  return text && normalized(text);
}

export type Scan = (file: string, text: string, applies: (query: Query) => boolean) => Promise<[Query, Match][]>;

const LONGEST_NEEDLE = 64;

/**
 * Tries all probes in one pass over a text. A single expression finds the places where any needle starts,
 * and only the probes of that needle are tried on that line, so more probes cost next to nothing.
 */
export function scanner(probes: Probe[]): Scan {
  const byNeedle = groupBy(probes, ({ needle }) => needle.slice(0, LONGEST_NEEDLE));
  const needles = [...byNeedle.keys()].filter(Boolean);
  const anyNeedle = needles.length > 0 ? new RegExp(treeOf(needles), "g") : undefined;
  const lengths = [...new Set(needles.map(({ length }) => length))];

  return async (file, text, applies) => {
    /** The starts of the lines that are worth trying, for each probe. */
    const starts = new Map<Probe, number[]>();
    let [start, end] = [0, -1];
    for (let hit = anyNeedle?.exec(text); anyNeedle && hit; hit = anyNeedle.exec(text)) {
      // Needles may overlap.
      anyNeedle.lastIndex = hit.index + 1;
      if (hit.index > end) [start, end] = [text.lastIndexOf("\n", hit.index) + 1, endOfLine(text, hit.index)];
      for (const length of lengths) {
        for (const probe of (length <= hit[0].length && byNeedle.get(hit[0].slice(0, length))) || []) {
          const known = starts.get(probe);
          if (!known) starts.set(probe, [start]);
          else if (known.at(-1) !== start) known.push(start);
        }
      }
    }

    const tried = [...starts.keys(), ...(byNeedle.get("") ?? [])].filter(({ query }) => applies(query));
    const found: [Query, Match][] = [];
    if (tried.length === 0) return found;
    const lineAt = new Map<number, number>();
    for (let at = 0; at < text.length; at = endOfLine(text, at) + 1) lineAt.set(at, lineAt.size + 1);

    for (const [query, own] of groupBy(tried, (probe) => probe.query)) {
      const matched = new Set<number>();
      for (const probe of own) {
        const indexIn = await probe.prepare();
        for (const at of starts.get(probe) ?? lineAt.keys()) {
          if (query.once && matched.size > 0) break;
          const line = text.slice(at, endOfLine(text, at));
          const index = matched.has(at) || line.includes("\0") ? -1 : indexIn(line);
          const value = index < 0 ? undefined : query.read ? await query.read(line) : null;
          if (value === undefined) continue;
          matched.add(at);
          found.push([query, { file, line: lineAt.get(at) ?? 1, column: index + 1, value }]);
        }
      }
    }
    return found;
  };
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** An expression for the longest of the needles, in which those that start alike share a branch: `ab(?:c|d)`. */
function treeOf(needles: string[]): string {
  const branches = [...groupBy(needles.filter(Boolean), (needle) => needle.charAt(0))].map(
    ([first, group]) => first.replace(/[\\^$.*+?()[\]{}|]/, "\\$&") + treeOf(group.map((needle) => needle.slice(1))),
  );
  if (branches.length > 0 && needles.includes("")) branches.push("");
  return branches.length > 1 ? `(?:${branches.join("|")})` : (branches[0] ?? "");
}
