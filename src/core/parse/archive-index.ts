import { isId, normalId } from "../model/id.ts";
import type { IndexLine } from "../model/layer.ts";

const ITEM = /^ {0,3}(?:[-*+]|\d+[.)])[ \t]+/;

/** `- id — summary — reason — file`, or the same as a table row. Summaries hold dashes, so it is split from both ends. */
export function readIndex(source: string, file: string, isFenced: (line: number) => boolean): IndexLine[] {
  const lines = source.split("\n");
  return lines.flatMap((text, at): IndexLine[] => {
    const row = /^ {0,3}\|/.test(text) && !/^[ \t]*\|[-|: \t]+$/.test(lines[at + 1] ?? "");
    const item = ITEM.exec(text);
    if ((!row && !item) || isFenced(at + 1)) return [];
    let whole = text.slice(item?.[0].length).trim();
    let next = at + 1;
    for (; item && /^[ \t]+\S/.test(lines[next] ?? "") && !ITEM.test(lines[next] ?? ""); next++) {
      whole += ` ${lines[next]?.trim()}`;
    }
    const [first = "", ...rest] = row
      ? whole.replace(/^\||\|$/g, "").split(/(?<!\\)\|/)
      : whole.split(whole.includes(" — ") ? " — " : / (?:–|--?|\|) /);
    const id = normalId(
      first
        .trim()
        .replace(/\]\(.*|[`*[\]\\]|:$/g, "")
        .replace(/[: ].*/, (tail) => (/^(?::| \()/.test(tail) ? "" : tail)),
    );
    if (!isId(id)) return [];
    if (/\.md\W*$/.test(rest.at(-1) ?? "") && !/\s/.test(rest.at(-1)?.trim() ?? "")) rest.pop();
    const reason = rest.length > 1 ? (rest.at(-1)?.trim() ?? "") : "";
    return [
      {
        id,
        reason,
        file,
        line: at + 1,
        column: 1,
        endLine: next,
        ...(/reactivated/i.test(whole) && { reactivated: true }),
      },
    ];
  });
}
