import type { Tool } from "../core/model/command.ts";
import { clipped } from "../core/model/words.ts";

/** Clients refuse or cut a longer answer. */
const MOST_TOKENS = 10_000;
const MOST_NOTES = 12;

export interface ToolAnswer {
  [key: string]: unknown;
  content: { type: "text"; text: string }[];
  structuredContent: Record<string, unknown>;
}

/** Pieces that are rarely more than one token: a syllable, a few digits, two marks. */
const PIECE = / ?(?:[A-Z]?[a-z]{1,4}|[A-Z]{1,2}|[!-/:-@[-`{-~]{1,2})|\d{1,3}|\s{1,4}/g;

/** A generous estimate, since each client has a tokenizer of its own. Outside ASCII, a character may take a token for each byte. */
function tokensIn(text: string): number {
  const other = text.replace(PIECE, "");
  return Math.max((text.match(PIECE)?.length ?? 0) + Buffer.byteLength(other) * 0.75, text.length / 3);
}

/** Some clients show the model the text, some the structure and some both, so both count. */
function answerOf(result: object): ToolAnswer {
  return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } };
}

function fits(answer: ToolAnswer): boolean {
  return (
    answer.content.every(({ text }) => text.length < MOST_TOKENS * 3) && tokensIn(JSON.stringify(answer)) <= MOST_TOKENS
  );
}

/** A result as an answer that is short enough. If its lists and texts had to be cut, `leftOut` says which, and by how much. */
export function fitted(result: object, rank: Tool["rank"]): ToolAnswer {
  const whole = answerOf(result);
  if (fits(whole)) return whole;
  let [low, high] = [0, 1000];
  while (low < high) {
    const size = Math.ceil((low + high) / 2);
    if (fits(answerOf(shortened(result, size, rank)))) low = size;
    else high = size - 1;
  }
  return answerOf(shortened(result, low, rank));
}

/** No list keeps more than `size` items, and texts shrink in step. */
function shortened(result: object, size: number, rank: Tool["rank"]): object {
  const length = 200 + size * 50;
  const losses = new Map<string, number>();
  const lose = (what: string, count: number): void => void losses.set(what, (losses.get(what) ?? 0) + count);
  const cut = (value: unknown, path: string): unknown => {
    if (typeof value === "string" && value.length > length) {
      const kept = clipped(value, length);
      lose(`characters of ${path}`, value.length - kept.length + 1);
      return kept;
    }
    if (Array.isArray(value)) {
      if (value.length > size) lose(`items of ${path}`, value.length - size);
      return foremost(value, size, rank).map((item) => cut(item, path));
    }
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, cut(inner, path ? `${path}.${key}` : key)]),
    );
  };
  const kept = cut(result, "") as object;
  const parts = [...losses].slice(0, MOST_NOTES).map(([what, count]) => `${count} ${what}`);
  return {
    ...kept,
    leftOut: `Too long, so this leaves out ${parts.join(", ")}. Ask about less, such as one id or rule. In a shell, memlint gives all of it.`,
  };
}

/** The items of lowest rank, in their own order. */
function foremost(items: unknown[], size: number, rank: Tool["rank"]): unknown[] {
  if (!rank || items.length <= size || typeof items[0] !== "object") return items.slice(0, size);
  return items
    .map((item, at) => ({ item, at, rank: rank(item as Record<string, unknown>) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, size)
    .sort((a, b) => a.at - b.at)
    .map(({ item }) => item);
}
