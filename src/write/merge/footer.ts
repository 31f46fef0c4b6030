import type { Tier } from "../../core/model/fact.ts";
import { oneLine } from "../../core/model/words.ts";
import { idsOf } from "../../core/parse/footer.ts";
import { mergeOrder } from "./align.ts";
import { CONFLICT, type Conflict, changedSide, mapSides, type Sides } from "./sides.ts";

/** Values by their key in lower case. A part with no colon is a key with no value. */
function fieldsIn(footer = ""): Map<string, string> {
  const parts = footer.slice("<!--".length, -"-->".length).split("|").map(oneLine).filter(Boolean);
  return new Map(
    parts.map((part) => {
      const [, key, value = ""] = /^([^:]*?) ?: ?(.*)$/.exec(part) ?? [];
      return key === undefined ? [part, ""] : [key.toLowerCase(), value];
    }),
  );
}

/** A later tier wins. A person sets the last two, and the next review works out the others again. */
const TIER_ORDER: Tier[] = ["archive-candidate", "working", "active", "archived", "core", "superseded"];

const earlier = (a: string, b: string): string => (a < b ? a : b);

/** The fields that are copied from the logs, and what each becomes when both sides changed it. */
const BOOKKEEPING = new Map<string, (ours: string, theirs: string) => string>([
  ["uses", (a, b) => (Number(a) > Number(b) ? a : b)],
  ["last_used", (a, b) => (earlier(a, b) === a ? b : a)],
  ["created", earlier],
  ["origin", earlier],
  ["tier", (a, b) => (rankOf(a) > rankOf(b) ? a : b)],
]);

function rankOf(tier = ""): number {
  return TIER_ORDER.indexOf(tier.toLowerCase() as Tier);
}

/** What a footer says besides its bookkeeping. If `hasHeir`, a successor's footer says that it is superseded. */
export function meaningOf(footer: string, hasHeir = false): string {
  const counts = ([key, value]: [string, string]): boolean => {
    if (key === "tier") return rankOf(value) === rankOf("core") || (!hasHeir && rankOf(value) === rankOf("superseded"));
    return !BOOKKEEPING.has(key) && !(hasHeir && key === "superseded-by");
  };
  return [...fieldsIn(footer)].filter(counts).sort().join("|");
}

export function saysSuperseded(footer: string | undefined): boolean {
  const fields = fieldsIn(footer);
  return rankOf(fields.get("tier")) === rankOf("superseded") || idsOf(fields.get("superseded-by")) !== undefined;
}

/** Field by field. Two different successors are a conflict: each side has replaced the fact with its own. */
export function mergeFooter(sides: Sides<string | undefined>): string | undefined | Conflict {
  const whole = changedSide(sides);
  if (whole !== CONFLICT) return whole;
  const { base = "", ours, theirs } = sides;
  if (!ours || !theirs) return meaningOf(ours ?? theirs ?? "") === meaningOf(base) ? undefined : CONFLICT;

  const fields = mapSides(sides, fieldsIn);
  const parts: string[] = [];
  for (const key of mergeOrder(mapSides(fields, (side) => [...side.keys()]))) {
    const value = mergeField(
      key,
      mapSides(fields, (side) => side.get(key)),
    );
    if (value === CONFLICT) return CONFLICT;
    if (value !== undefined) parts.push(value === "" ? key : `${key}: ${value}`);
  }
  return `<!-- ${parts.join(" | ")} -->`;
}

function mergeField(key: string, values: Sides<string | undefined>): string | undefined | Conflict {
  const value = changedSide(values);
  if (value !== CONFLICT) return value;
  const { ours, theirs } = values;
  const settle = BOOKKEEPING.get(key);
  if (settle) return ours && theirs ? settle(ours, theirs) : (ours ?? theirs);
  if (key !== "supersedes") return CONFLICT;
  const ids = mapSides(values, (side) => idsOf(side) ?? []);
  const isRemoved = (id: string): boolean =>
    ids.base.includes(id) && !(ids.ours.includes(id) && ids.theirs.includes(id));
  const kept = mergeOrder(ids).filter((id) => !isRemoved(id));
  return kept.join(", ") || undefined;
}
