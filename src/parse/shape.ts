import { LIMITS, PastLimit } from "./limits.ts";

const MARKERS = /^(?:[ \t>]|[-*+](?=[ \t])|\d{1,9}[.)](?=[ \t])){0,1000}/;
const RULE_OR_UNDERLINE = /^(?:[-*_=+|: \t]*|\d{1,9}[.)])$/;
const TABLE_DELIMITER = /^[ \t>]*[-|:][-|: \t]*$/;
const ENDS_HTML = /-->|\?>|\]\]>|<\/(?:script|pre|style|textarea)>/i;

/**
 * A line with its prose reduced to `x`, and all that decides block structure kept at its column.
 * Thousands of blocks then have a few dozen shapes, and remark has to parse each shape only once.
 */
export function shapeOf(line: string, next: string, number: number): string {
  if (line === "") return line;
  const markers = MARKERS.exec(line)?.[0] ?? "";
  const rest = line.slice(markers.length);
  if (markers.length > LIMITS.nesting && isTooDeep(markers, rest)) {
    throw new PastLimit(number, `lists and quotes are nested more than ${LIMITS.nesting} deep here. Flatten them.`);
  }
  if (next.includes("-") && TABLE_DELIMITER.test(next) && /[|:]/.test(next)) return line;
  return markers + shapeOfContent(rest);
}

function isTooDeep(markers: string, rest: string): boolean {
  if (/^(?:[-*] *)+$/.test(markers + rest)) return markers.length >= 1000;
  const count = markers.replace(/[\s\d]/g, "").length;
  return count > LIMITS.nesting || (count > 0 && markers.length > LIMITS.nesting * 8);
}

function shapeOfContent(rest: string): string {
  switch (rest[0]) {
    case undefined:
      return "";
    case "#": {
      const hashes = /^#{1,6}(?=[ \t]|$)/.exec(rest)?.[0];
      if (hashes) return `${hashes} ${prose(rest)}`;
      break;
    }
    case "`":
    case "~": {
      const [, fence, info = ""] = /^(`{3,}|~{3,})(.*)$/s.exec(rest) ?? [];
      if (fence) return /^[ \t]*$/.test(info) ? fence : `${fence}${prose(info)}${info.includes("`") ? "`" : ""}`;
      break;
    }
    case "<":
      return rest.startsWith("<!--") ? `<!--${prose(rest)}` : rest;
    case "[":
      if (/^\[[^\]]+\]:/.test(rest)) return rest;
      break;
    default:
      if (RULE_OR_UNDERLINE.test(rest)) return rest;
  }
  return prose(rest);
}

function prose(text: string): string {
  return text.includes(">") ? `x${ENDS_HTML.exec(text)?.[0] ?? ""}` : "x";
}
