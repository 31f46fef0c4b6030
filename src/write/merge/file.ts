import { refusal } from "../../core/model/errors.ts";
import { type Role, roleOf } from "../../core/model/layout.ts";
import { groupBy } from "../../core/model/lists.ts";
import { normalized } from "../../core/model/source.ts";
import { excessOf, PastLimit } from "../../core/parse/limits.ts";
import { lineEndOf } from "../splice.ts";
import { align, mergeOrder } from "./align.ts";
import { mergeLogs } from "./logs.ts";
import { marked, sidesOfMarked } from "./markers.ts";
import { CONFLICT, eitherSide, mapSides, type Sides } from "./sides.ts";
import { mergeUnit } from "./unit.ts";
import { nameByIds, splitUnits, type Unit } from "./units.ts";
import { SLOT } from "./wording.ts";

export interface MergedFile {
  text: string;
  /** How many conflicts are marked in it. */
  conflicts: number;
}

const MERGED_ROLES: (Role | undefined)[] = ["continuity", "thread", "archive", "index", "log"];

export function isMergeable(path: string): boolean {
  return MERGED_ROLES.includes(roleOf(path));
}

/**
 * Merges three versions of a file, fact by fact. They are given as stored, and never masked: two different secrets
 * would look the same. A version that does not exist is empty. Refuses what it cannot merge safely.
 */
export function mergeTexts(path: string, stored: Sides<string>, markerSize = 7): MergedFile {
  const sides = mapSides(stored, normalized);
  for (const text of Object.values(sides)) {
    const fault = text.includes(SLOT) ? "it is not text." : excessOf(text);
    if (fault) throw refusal(`${path} cannot be merged by id: ${fault}`);
  }
  // Where there are two common ancestors, git merges them first, and hands over the result even with conflicts.
  // Its markers for those are two signs longer.
  if (/^<{9}/m.test(sides.base)) sides.base = sidesOfMarked(sides.base)?.common ?? sides.base;

  const role = roleOf(path) as Role;
  let merged: MergedFile;
  try {
    merged = role === "log" ? mergeLogs(sides, markerSize) : mergeFacts(path, role, sides, markerSize);
  } catch (error) {
    throw error instanceof PastLimit ? refusal(`${path} cannot be merged by id: ${error.message}`) : error;
  }
  const mark = eitherSide(mapSides(stored, (text) => (text.startsWith("\uFEFF") ? "\uFEFF" : "")));
  return { ...merged, text: mark + merged.text.replaceAll("\n", eitherSide(mapSides(stored, lineEndOf))) };
}

/** A unit in all three versions, and what becomes of it. */
interface Outcome {
  key: string;
  units: Sides<Unit | undefined>;
  /** Whichever version there is. */
  unit: Unit;
  text: ReturnType<typeof mergeUnit>;
  /** The key of its heading. Empty at the top of the file. */
  heading: string;
}

function mergeFacts(path: string, role: Role, sides: Sides<string>, markerSize: number): MergedFile {
  const split = mapSides(sides, (text) => splitUnits(path, role, text));
  nameByIds(Object.values(split).flatMap(({ units }) => units));
  const keyed = align(mapSides(split, ({ units }) => units));
  const keys = new Map<Unit | undefined, string>(
    Object.values(keyed).flatMap((side) => [...side].map(([key, unit]) => [unit, key] as const)),
  );

  const withHeirs = new Set([...split.ours.units, ...split.theirs.units].flatMap(({ supersedes }) => supersedes));
  const outcomes = new Map<string, Outcome>();
  for (const [key, unit] of [...keyed.theirs, ...keyed.ours]) {
    if (outcomes.has(key)) continue;
    const units = mapSides(keyed, (side) => side.get(key));
    const headings = mapSides(units, (own) => keys.get((own ?? units.base ?? unit).heading) ?? "");
    const heading = units.base ? eitherSide(headings) : (keys.get((units.ours ?? unit).heading) ?? "");
    outcomes.set(key, { key, units, unit, text: mergeUnit(units, withHeirs), heading });
  }

  const sections = mapSides(keyed, (side) => groupBy(side.keys(), (key) => keys.get(side.get(key)?.heading) ?? ""));
  const sectionOf = (heading: string): Outcome[] =>
    mergeOrder(mapSides(sections, (side) => side.get(heading) ?? []))
      .map((key) => outcomes.get(key) as Outcome)
      .filter((outcome) => outcome.heading === heading)
      // What follows a heading of the same or a lower level would come to stand under it.
      .sort((a, b) => (b.unit.depth ?? 9) - (a.unit.depth ?? 9))
      .flatMap((outcome) => (outcome.unit.depth ? withSection(outcome) : outcome.text === undefined ? [] : [outcome]));
  const withSection = (outcome: Outcome): Outcome[] => {
    const { key, units, unit, text } = outcome;
    const below = sectionOf(key);
    // A heading that one side removed stays for what the other put under it.
    if (below.length > 0) return [{ ...outcome, text: text ?? (unit.ids.length > 0 ? CONFLICT : unit.text) }, ...below];
    // Both sides archived a fact, each under a heading of its own.
    const isEmptied = role === "archive" && !units.base && unit.ids.length === 0 && sections.theirs.has(key);
    return text === undefined || isEmptied ? [] : [outcome];
  };

  const kept = sectionOf("");
  const conflicts = kept.filter(({ text }) => text === CONFLICT).length;
  const previous = new Map(
    Object.values(split).flatMap(({ units }) => units.map((unit, at) => [unit, units[at - 1]] as const)),
  );
  const pieces = kept.map(({ text, units }, at) => {
    const own = text === CONFLICT ? marked(units.ours?.text, units.theirs?.text, markerSize) : text;
    return gapBefore(units, kept[at - 1], (unit) => previous.get(unit)) + own;
  });
  const tails = mapSides(split, ({ units, tail }) => (units.length > 0 ? tail : "\n"));
  const text = kept.length > 0 ? pieces.join("") + eitherSide(tails) : "";

  const placed = new Set(kept.map(({ key }) => key));
  const isAllPlaced = [...outcomes.values()].every(({ key, unit, text }) => !text || unit.depth || placed.has(key));
  if (!isAllPlaced || (conflicts === 0 && !readsBackAs(path, role, text, kept)))
    throw refusal(`${path} cannot be merged by id, because of how its Markdown is laid out.`);
  return { text, conflicts };
}

/** The blank lines that a version has between the two, or else those that Markdown needs and the list has elsewhere. */
function gapBefore(
  units: Outcome["units"],
  above: Outcome | undefined,
  previousOf: (unit: Unit) => Unit | undefined,
): string {
  const [base, ours, theirs] = (["base", "ours", "theirs"] as const).map((side) => {
    const [unit, wanted] = [units[side], above?.units[side]];
    return unit && (wanted || !above) && previousOf(unit) === wanted ? unit.gap : undefined;
  });
  const known = eitherSide({ base, ours: ours ?? theirs, theirs: theirs ?? ours });
  if (known !== undefined || !above) return known ?? "";
  const unit = (units.ours ?? units.theirs) as Unit;
  if (unit.kind !== "entry") return "\n\n";
  if (above.unit.kind !== "entry") return /^\s*\|/.test(unit.text) ? "\n" : "\n\n";
  return [unit, above.unit].find((entry) => previousOf(entry)?.kind === "entry")?.gap ?? "\n";
}

/** New neighbours can change how Markdown reads: an open fence hides what follows, and an indented item joins another. */
function readsBackAs(path: string, role: Role, text: string, kept: Outcome[]): boolean {
  const found = new Set(splitUnits(path, role, text).units.flatMap((unit) => (unit.ids.length > 0 ? unit.text : [])));
  const isFact = (unit: Unit | undefined): boolean => !unit || unit.ids.length > 0;
  return kept.every(({ units, text }) => !isFact(units.ours) || !isFact(units.theirs) || found.has(text as string));
}
