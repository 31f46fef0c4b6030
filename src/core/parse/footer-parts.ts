import { oneLine } from "../model/words.ts";

/** The id, and the fields that are worked out from the logs. Any other is something that a person or an agent said. */
const DERIVED = ["id", "last_used", "uses", "tier"];

/** What stands between a footer's bars, apart from the derived fields. Words with no colon are their own key. */
export function statedParts(footer: string): { key: string; start: number; end: number }[] {
  const body = footer.replace(/-->$/, "");
  return [...body.matchAll(/(?<=\|[\s>]*)[^|\s>](?:[^|]*[^|\s])?/g)]
    .map(({ 0: part, index }) => ({
      key: oneLine(part.split(":", 1)[0] ?? "").toLowerCase(),
      start: index,
      end: index + part.length,
    }))
    .filter(({ key }) => !DERIVED.includes(key));
}
