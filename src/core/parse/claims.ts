import type { Claim, CodeClaim } from "../model/fact.ts";
import type { Point } from "../model/position.ts";
import { closest } from "../model/suggest.ts";
import { oneLine } from "../model/words.ts";

const KEYS = ["verify", "forbid", "require", "sets"] as const;
type Key = (typeof KEYS)[number];

/** Any word and a colon, with or without emphasis. */
const LEAD = /^[*_]{0,2}([a-z]{3,12})[*_]{0,2}(?: ?:[*_]{0,2}(?:\s+|(?=`)|$)| ?：[*_]{0,2}\s*)/i;
const CODE_SPAN = /^(`+)(?!`)(.+?)(?<!`)\1(?!`)/;

/** Reads a sub-bullet's text as a claim. A capitalised word before prose is an ordinary sentence. */
export function readClaim(source: string, at: Point): Claim | undefined {
  const [lead, written = ""] = LEAD.exec(source) ?? [];
  if (!lead) return readAttempt(source, at);
  const rest = unwrapped(source.slice(lead.length));
  const word = KEYS.find((key) => key === written.toLowerCase());
  if (!word) return readNearMiss(written, rest, at);
  if (word === "sets") return readSetting(rest, at);
  const claim = word === "verify" ? readCommand(rest, at) : readCodeClaim(word, rest, at);
  return claim ?? (written === word ? { kind: "unclear", word, ...at } : readAttempt(source, at));
}

/** A key and a wildcard, in a form that is no claim: the key is in a code span, lacks its colon, or `in` is missing. */
function readAttempt(source: string, at: Point): Claim | undefined {
  const [, marked, bare] =
    /^[*_`]{0,2}(?:([Ff]orbid|[Rr]equire)`?:|(forbid|require)[*_`]{0,2} `[^`]+` in )/.exec(source) ?? [];
  const word = (marked ?? bare)?.toLowerCase() as Key | undefined;
  return word && /\/\*|\*\.\w/.test(source) ? { kind: "unclear", word, ...at } : undefined;
}

/** Where there is no footer to show that a claim is meant, only the full form with its code spans is one. */
export function readFullClaim(source: string, at: Point): CodeClaim | undefined {
  const claim = readClaim(source, at);
  const isFull = hasFullForm(unwrapped(source.replace(LEAD, "")));
  return isFull && (claim?.kind === "forbid" || claim?.kind === "require") ? claim : undefined;
}

/** The claims that stand in the middle of a text, as they do once a sub-bullet has been joined to the line above. */
export function findFlattenedClaims(source: string): { word: Key; offset: number }[] {
  if (!/(?:verify|forbid|require|sets)[*_]*[:：]/i.test(source)) return [];
  const visible = source.replace(/(?<!`)<!--(?:(?!<!--).)*?-->/gs, (comment) => " ".repeat(comment.length));
  const leads = visible.matchAll(/((?<!\S)[-*+] )?[*_]{0,2}(?<![a-z-])(verify|forbid|require|sets)[*_]{0,2}[:：]/gi);
  return [...leads].flatMap(({ 1: marker, 2: key = "", index }) => {
    const offset = index + (marker?.length ?? 0);
    const text = source.slice(offset, offset + 1000);
    const at = { line: 0, column: 0 };
    // "To verify: `npm test`" is a sentence. With a list marker before it, it was a bullet.
    const claim = marker ? readClaim(text, at) : readFullClaim(text, at);
    return claim && claim.kind !== "unclear" ? [{ word: key.toLowerCase() as Key, offset }] : [];
  });
}

function unwrapped(source: string): string {
  return source
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
}

function codeSpan(source: string): { value: string; rest: string } | undefined {
  const [whole, , inner = ""] = CODE_SPAN.exec(source) ?? [];
  return whole ? { value: inner.replace(/^ (.+) $/, "$1"), rest: source.slice(whole.length) } : undefined;
}

function hasFullForm(source: string): boolean {
  return /^\s+in\s+`[^`]+`/.test(codeSpan(source)?.rest ?? "");
}

/** `forbids:` or `requier:` before just what the real key would take. Before anything else it is prose. */
function readNearMiss(written: string, rest: string, at: Point): Claim | undefined {
  const lower = written.toLowerCase();
  const word = KEYS.find((key) => lower.startsWith(key)) ?? (closest(lower, KEYS) as Key | undefined);
  if (!word || lower === "verified") return undefined;
  const fits =
    word === "verify"
      ? /^\.?\s*(?:<!--|$)/.test(codeSpan(rest)?.rest ?? "prose")
      : word === "sets"
        ? lower === "set" && /^`?[\w.-]+`? = \S+\s*(?:<!--|$)/.test(rest)
        : hasFullForm(rest);
  return fits ? { kind: "unclear", word, misspelt: written, ...at } : undefined;
}

function readCommand(source: string, at: Point): Claim | undefined {
  const command = codeSpan(source)?.value.trim();
  return command ? { kind: "verify", command, ...at } : undefined;
}

/** One glob of a list, in a code span or bare, and what joins it to the next. */
const GLOB =
  /(?:`([^`]+)`|((?!\(?(?:e\.g|i\.e|etc)\.)(?=[^\s`]*[*/.])[^\s`]+))(?:,?\s+(?:and|or)\s+|\s*[,;，、]\s*|\s+)?/gy;

const EXCEPT = /^\(?(?:except(?: for)?|excluding|but not)(?: in)?\s+/;

/** The globs that open a text, and what follows them. */
function globsOf(text: string): { list: string[]; rest: string } {
  const found = [...text.matchAll(GLOB)];
  const list = found
    .map(([, quoted, word = ""]) => quoted?.trim() ?? word.replace(/[,.;]$/, "").replace(/\\(?=[*_])/g, ""))
    .filter((glob) => /[^\s).]|^\.$/.test(glob));
  return { list, rest: text.slice(found.map(([whole]) => whole).join("").length) };
}

function readCodeClaim(kind: CodeClaim["kind"], source: string, at: Point): Claim | undefined {
  const bare = /^(?:(\/.+?\/)(?=\s+in\s|\s*$)|["“](.+?)["”]|(\S+)(?=\s+in\s+`?\S*[*/]))/.exec(source);
  const { value, rest } = codeSpan(source) ?? {
    value: bare?.[1] ?? bare?.[2] ?? bare?.[3],
    rest: source.slice(bare?.[0].length),
  };
  const scope = /^\s+in\s+(.*)/s.exec(rest)?.[1] ?? "";
  const { list, rest: after } = globsOf(scope);
  const exception = EXCEPT.exec(after)?.[0];
  const globs = [...list, ...(exception ? globsOf(after.slice(exception.length)).list.map((glob) => `!${glob}`) : [])];
  if (!value || list.length === 0) return undefined;
  const [, expression, flags = ""] = /^\/(.+)\/(g?i?|ig|gi?m|m)$/.exec(value) ?? [];
  const pattern = expression === undefined ? value : `${flags.includes("i") ? "(?i)" : ""}${expression}`;
  return { kind, pattern, regex: expression !== undefined, globs, ...at };
}

function readSetting(source: string, at: Point): Claim | undefined {
  const [key = "", ...values] = source.replace(/<!--.*|`|\\(?=[*_])/g, "").split("=");
  const value = oneLine(values.join("="));
  return key.trim() && value ? { kind: "sets", key: oneLine(key), value, ...at } : undefined;
}
