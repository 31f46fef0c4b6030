import type { Claim } from "../model/fact.ts";
import type { Point } from "../model/position.ts";
import { oneLine } from "../model/words.ts";

const CODE_SPAN = /^(`+)(?!`)(.+?)(?<!`)\1(?!`)/;

/** Reads a sub-bullet's text as a claim. A capitalised word before prose is an ordinary sentence. */
export function readClaim(source: string, at: Point): Claim | undefined {
  const [lead, written = ""] = /^[*_]{0,2}(verify|forbid|sets)[*_]{0,2}:[*_]{0,2}\s+/i.exec(source) ?? [];
  if (!lead) return undefined;
  const rest = source
    .slice(lead.length, 4096)
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
  const word = written.toLowerCase();
  if (word === "sets") return readSetting(rest, at);
  const claim = word === "verify" ? readCommand(rest, at) : readBan(rest, at);
  return (
    claim ?? (written === "verify" || written === "forbid" ? { kind: "unclear", word: written, ...at } : undefined)
  );
}

function codeSpan(source: string): { value: string; rest: string } | undefined {
  const [whole, , inner = ""] = CODE_SPAN.exec(source) ?? [];
  return whole ? { value: inner.replace(/^ (.+) $/, "$1"), rest: source.slice(whole.length) } : undefined;
}

function readCommand(source: string, at: Point): Claim | undefined {
  const command = codeSpan(source)?.value.trim();
  return command ? { kind: "verify", command, ...at } : undefined;
}

function readBan(source: string, at: Point): Claim | undefined {
  const bare = /^(?:(\/.+?\/)(?=\s+in\s|\s*$)|"(.+?)"|(\S+)(?=\s+in\s+`?\S*[*/]))/.exec(source);
  const { value, rest } = codeSpan(source) ?? {
    value: bare?.[1] ?? bare?.[2] ?? bare?.[3],
    rest: source.slice(bare?.[0].length),
  };
  const scope = /^\s+in\s+((?:(?:`[^`]+`|[^\s`]*[*/.][^\s`]*)(?:,?\s+(?:and|or)\s+|,\s*|\s+)?){1,50})/.exec(rest)?.[1];
  if (!value || !scope) return undefined;
  const globs = [...scope.matchAll(/`([^`]+)`|[^\s`,][^\s`]*/g)]
    .map(([word, quoted]) => quoted ?? word.replace(/[,.;]$/, "").replace(/\\(?=[*_])/g, ""))
    .filter((glob) => !/^(?:and|or|)$/.test(glob));
  const regex = /^\/.+\/$/.test(value);
  return { kind: "forbid", pattern: regex ? value.slice(1, -1) : value, regex, globs, ...at };
}

function readSetting(source: string, at: Point): Claim | undefined {
  const [key = "", ...values] = source.replace(/<!--.*|`|\\(?=[*_])/g, "").split("=");
  const value = oneLine(values.join("="));
  return key.trim() && value ? { kind: "sets", key: oneLine(key), value, ...at } : undefined;
}
