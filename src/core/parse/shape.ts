import { htmlBlockNames, htmlRawNames } from "micromark-util-html-tag-name";
import { LIMITS, PastLimit } from "./limits.ts";

/** The indent, and the markers of lists, quotes and footnotes, that open a line. */
const MARKERS = /^(?:[ \t>]|[-*+](?=[ \t])|\d{1,9}[.)](?=[ \t])|\[\^[^\s[\]\\]+\]:){0,1000}/;
const RULE_OR_UNDERLINE = /^(?:[-*_=+|: \t]*|\d{1,9}[.)])$/;
const TABLE_DELIMITER = /^[ \t>]*[-|:][-|: \t]*$/;
const PROSE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) )?x$/;
const ITEM = /^ *(?:[-*+]|\d\.) {1,3}x$/;
/** A longer run counts toward the limit on the lines of a block. */
const LONGEST_RUN = 16;
const ENDS_HTML = /-->|\?>|\]\]>|<\/(?:script|pre|style|textarea)>/i;

/**
 * The shape of each line: its prose becomes `x`, and whatever decides block structure stays at its column. So
 * `- Retries back off.` becomes `- x`. A line that only continues the prose or the blank line above it is left out. Thousands of blocks then
 * share a few dozen shapes, and remark parses each only once.
 *
 * `numbers` has the line number of each shape, and then the number after the last line. Of a run of one-line items with one
 * shape, only the first and the last are kept. `repeated` has the line of each such first one, which stands for all but the last.
 */
export function shapesOf(
  lines: string[],
  first: number,
): { shapes: string[]; numbers: number[]; repeated: Set<number> } {
  const shapes: string[] = [];
  const numbers: number[] = [];
  const repeated = new Set<number>();
  let continuation: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const shape = shapeOf(lines[at] as string, lines[at + 1] ?? "", first + at);
    if (shape === continuation) continue;
    const isThird = shape === shapes.at(-1) && shape === shapes.at(-2) && ITEM.test(shape);
    const runStart = numbers.at(-2) ?? 0;
    const isUnbroken = numbers.at(-1) === first + at - 1 && (runStart === first + at - 2 || repeated.has(runStart));
    if (isThird && isUnbroken && first + at - runStart < LONGEST_RUN) {
      repeated.add(runStart);
      numbers.pop();
    } else shapes.push(shape);
    numbers.push(first + at);
    continuation =
      shape === "x" || shape === "" ? shape : PROSE.test(shape) ? shape.replace(/[-*+\d.)]/g, " ") : undefined;
  }
  numbers.push(first + lines.length);
  return { shapes, numbers, repeated };
}

function shapeOf(line: string, next: string, number: number): string {
  if (line === "") return line;
  const markers = MARKERS.exec(line)?.[0] ?? "";
  const rest = line.slice(markers.length);
  if (markers.length > LIMITS.nesting && isTooDeep(markers, rest)) {
    throw new PastLimit(number, `lists and quotes are nested more than ${LIMITS.nesting} deep here. Flatten them.`);
  }
  if (rest.length > LIMITS.columns && TABLE_DELIMITER.test(line) && line.split("|").length > LIMITS.columns + 2) {
    throw new PastLimit(number, `this table has more than ${LIMITS.columns} columns. Split it.`);
  }
  // A table's first row has to keep its number of cells.
  if (TABLE_DELIMITER.test(next) && /[|:]/.test(next) && !RULE_OR_UNDERLINE.test(rest)) {
    return markers + (/^\|[^>]*$/.test(rest) ? rest.replace(/(?<=\|)[^|\\]+(?=\|)/g, "x") : rest);
  }
  // Only a list that starts at 1 may interrupt a paragraph. All other numbers act alike.
  return (markers.length > 2 ? markers.replace(/[3-9]/g, "2") : markers) + shapeOfContent(rest);
}

function isTooDeep(markers: string, rest: string): boolean {
  // `- - - - -` is a rule, not a list within a list.
  if (/^(?:[-*] *)+$/.test(markers + rest)) return markers.length >= 1000;
  const short = markers.replace(/\[[^\]]+\]/g, "");
  const count = short.replace(/[\s\d]/g, "").length;
  return count > LIMITS.nesting || (count > 0 && short.length > LIMITS.nesting * 8);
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
    case "<": {
      if (rest.startsWith("<!--")) return `<!--${prose(rest)}`;
      if (/^<https?:/.test(rest)) break;
      // A placeholder such as `<id>` with words after it opens no HTML block.
      const name = /^<([\w-]+)>[ \t]*\S/.exec(rest)?.[1]?.toLowerCase();
      if (!name || htmlBlockNames.includes(name) || htmlRawNames.includes(name)) return rest;
      break;
    }
    case "[":
      if (/^\[\w[^[\]\\>]{0,200}\]: +[\w./#][!#-'*-;=?-[\]-~]*$/.test(rest)) return "[x]: x";
      if (/^\[[^\]]+\]:/.test(rest)) return rest;
      break;
    default:
      if (RULE_OR_UNDERLINE.test(rest)) return rest.replace(/-{4,}/g, "---");
  }
  return prose(rest);
}

/** `x`, and anything in the text that would end an HTML block. */
function prose(text: string): string {
  return text.includes(">") ? `x${ENDS_HTML.exec(text)?.[0] ?? ""}` : "x";
}
