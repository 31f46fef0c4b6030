import type { Role } from "../../core/model/layout.ts";
import { groupBy } from "../../core/model/lists.ts";
import { readInRole } from "../../core/parse/file.ts";
import { parseMarkdown } from "../place.ts";
import type { Piece } from "./align.ts";

/** A top-level block with all that belongs to it, or one line of the archive's index. */
export interface Unit extends Piece {
  /** `entry` is a list item or a row of the index, which needs no blank line before the next. */
  kind: "heading" | "entry" | "block";
  /** Of a heading. */
  depth?: number;
  /** The line ends and blank lines before it. */
  gap: string;
  heading?: Unit;
  /** The ids of all its facts. */
  ids: string[];
  /** The ids that its facts supersede. */
  supersedes: string[];
  /** Its well-formed footers, by offsets into `text`. */
  footers: { id: string; start: number; end: number }[];
  /** Its key, if it is an entry of Project State. */
  state?: string;
}

/** Cuts a text with LF line ends into units. Their gaps and texts, and then `tail`, add up to it exactly. */
export function splitUnits(path: string, role: Role, source: string): { units: Unit[]; tail: string } {
  const doc = parseMarkdown(source);
  const { facts = [], state = [], index = [] } = readInRole(path, role, doc.source, () => doc);
  const blocks = new Map(doc.blocks.map((block) => [block.line, block]));
  const rows = new Map(index.map(({ line, id }) => [line, id]));
  const keys = new Map(state.map(({ line, key }) => [line, key]));
  const withIds = facts.filter(({ footer }) => footer);
  const footersAt = groupBy(withIds, ({ footer }) => footer?.start.line);

  // An unindented footer is a block of its own to Markdown, and a suppression comment belongs to the block below.
  const starts = new Set([...blocks.keys(), ...rows.keys()]);
  for (const { line, endLine } of withIds) for (let at = line + 1; at <= endLine; at++) starts.delete(at);
  doc.blocks.forEach(({ line }, at) => {
    const next = doc.blocks[at + 1];
    if (next && starts.has(line) && /^\s*<!--\s*memlint-disable\s/.test(doc.line(line))) starts.delete(next.line);
  });
  const firstLine = doc.lines.findIndex((line) => line.trim() !== "") + 1;
  const cuts = firstLine === 0 ? [] : [...starts.add(firstLine)].sort((a, b) => a - b);

  let from = 0;
  let heading: Unit | undefined;
  const units = cuts.map((first, at): Unit => {
    let last = (cuts[at + 1] ?? doc.lines.length + 1) - 1;
    while (last > first && doc.line(last).trim() === "") last--;
    const lines = Array.from({ length: last - first + 1 }, (_, count) => first + count);
    const own = lines.flatMap((line) => footersAt.get(line) ?? []);
    const main = lines.map((line) => blocks.get(line)).find((block) => block && block.type !== "html");
    const [start, depth] = [doc.offset(first), main?.depth];
    while (depth && heading && (heading.depth ?? 0) >= depth) heading = heading.heading;

    const unit: Unit = {
      kind: depth ? "heading" : main?.type === "item" || rows.has(first) ? "entry" : "block",
      depth,
      gap: source.slice(from, start),
      text: source.slice(start, doc.end(last)),
      heading,
      scope: heading ? `${heading.scope}\n${heading.text}` : "",
      name: rows.has(first) ? `index ${rows.get(first)}` : keys.has(first) ? `state ${keys.get(first)}` : undefined,
      state: keys.get(first),
      ids: own.map(({ id }) => id),
      supersedes: own.flatMap(({ supersedes }) => supersedes ?? []),
      footers: own.flatMap(({ id, footer }) =>
        footer && !footer.malformed
          ? {
              id,
              start: doc.offset(footer.start.line, footer.start.column) - start,
              end: doc.offset(footer.end.line, footer.end.column) - start,
            }
          : [],
      ),
    };
    from = doc.end(last);
    if (depth) heading = unit;
    return unit;
  });
  return { units, tail: source.slice(from) };
}

/** Names each unit after an id. Units that share any id get one name, since a list item may gain and lose facts. */
export function nameByIds(units: Unit[]): void {
  const names = new Map<string, string>();
  for (const unit of units.filter(({ ids }) => ids.length > 0)) {
    unit.name = unit.ids.map((id) => names.get(id)).find(Boolean) ?? `id ${unit.ids[0]}`;
    for (const id of unit.ids) if (!names.has(id)) names.set(id, unit.name);
  }
}
