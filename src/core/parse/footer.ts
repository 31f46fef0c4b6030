import { type Footer, TIERS } from "../model/fact.ts";
import { normalId } from "../model/id.ts";
import { isDate } from "../model/log.ts";
import { matchAt } from "../model/patterns.ts";
import type { Point } from "../model/position.ts";
import { clipped, listed, oneLine } from "../model/words.ts";
import { plainPunctuation } from "./punctuation.ts";

/** Editors with smart punctuation turn `--` into a dash, so that counts as an attempt at a footer too. */
export const FOOTER_START = /<!(?:--|[–—]-?)\s*id[ \t]*[:：]/gi;

const FOOTER_STOP = /-->|<!(?:--|[–—])|\n[ \t>]*(?:\n|$|(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t])/g;

/** An unclosed footer ends at the next blank line, list item, heading or comment. */
export function footerEnd(source: string, start: number): { end: number; closed: boolean } {
  const stop = matchAt(FOOTER_STOP, source, start + 4);
  if (stop?.[0] === "-->") return { end: stop.index + 3, closed: true };
  return { end: start + source.slice(start, stop?.index).trimEnd().length, closed: false };
}

export interface Field {
  /** In lower case. */
  key: string;
  value: string;
  /** Offsets of the value in the footer's source. */
  start: number;
  end: number;
}

export function fieldsOf(source: string): Field[] {
  const fields: Field[] = [];
  const body = source.endsWith("-->") ? source.slice(0, -3) : source;
  let offset = 0;
  for (const part of body.split(/[|｜]/)) {
    const colon = part.search(/[:：]/);
    if (colon >= 0) {
      // In a table the bar after a value is escaped, and in a quote a wrapped line has its markers.
      const raw = part.slice(colon + 1).replace(/\n[ \t>]*$|(?<= )\\$/, "");
      const start = offset + colon + 1 + (raw.trim() === "" ? 0 : raw.search(/\S/));
      const key = part
        .slice(0, colon)
        .replace(/^[\s<!>–—-]+/, "")
        .trim()
        .toLowerCase();
      fields.push({ key, value: oneLine(raw.replace(/\n[ \t>]*/g, " ")), start, end: start + raw.trim().length });
    }
    offset += part.length + 1;
  }
  return fields;
}

export interface ReadFooter {
  id: string;
  footer: Footer;
  fields: Map<string, string>;
  supersedes?: string[];
  supersededBy?: string[];
  /** The first thing wrong with it, and the cure. */
  fault?: string;
}

export function readFooter(source: string, start: Point, end: Point): ReadFooter {
  const faults: string[] = [];
  const fields = new Map<string, string>();
  if (!source.startsWith("<!--")) faults.push("starts with a typographic dash. Write <!-- and --> with plain hyphens.");
  if (!source.endsWith("-->")) faults.push("is never closed. End it with -->.");
  for (const { key, value } of fieldsOf(source)) {
    if (fields.has(key)) faults.push(`sets ${key} twice. Keep one.`);
    else fields.set(key, value);
  }

  const footer: Footer = { start, end };
  const valid = (key: string, test: (value: string) => boolean, cure: string): string | undefined => {
    const value = fields.get(key);
    if (value === undefined || test(value)) return value;
    faults.push(`has the impossible ${key} "${clipped(value, 40)}". ${cure}`);
    return undefined;
  };
  valid("id", (value) => /^\S+$/.test(value), "Write one word, and put | between fields.");
  footer.created = valid("created", isDate, "Write a real date as YYYY-MM-DD.");
  footer.lastUsed = valid("last_used", isDate, "Write a real date as YYYY-MM-DD.");
  const uses = valid("uses", (value) => /^\d{1,9}$/.test(value), "Write a whole number.");
  const tierOf = (value = ""): Footer["tier"] => TIERS.find((tier) => tier === value.toLowerCase());
  footer.tier = tierOf(valid("tier", (value) => tierOf(value) !== undefined, TIER_CURE));
  if (uses) footer.uses = Number(uses);
  footer.origin = idsOf(fields.get("origin"))?.[0]?.replace(/^.*\/|\.md$/gi, "");
  if (faults.length > 0) footer.malformed = true;

  const id = normalId(unwrapped(fields.get("id")?.split(/[,;]?\s/)[0] ?? ""));
  const supersededBy = idsOf(fields.get("superseded-by") ?? fields.get("superseded_by"));
  return { id, footer, fields, supersedes: idsOf(fields.get("supersedes")), supersededBy, fault: faults[0] };
}

const TIER_CURE = `The tiers are ${listed(TIERS)}.`;

function unwrapped(word: string): string {
  return word.replace(/^[`["']+|[`\]"']+$/g, "");
}

/** The ids in a field, without any note in parentheses. Nothing for an empty one, or `none`. */
export function idsOf(value: string | undefined): string[] | undefined {
  const ids = plainPunctuation(value ?? "")
    .replace(/\([^()]*\)/g, "")
    .split(/[\s,;]+/)
    .map((word) => normalId(unwrapped(word)))
    .filter((word) => !/^(?:|none|n\/a|and|[-–—])$/i.test(word));
  return ids.length > 0 ? ids : undefined;
}
