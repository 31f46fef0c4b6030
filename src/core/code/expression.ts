import { RE2JS, RE2JSSyntaxException } from "re2js";

/** A regular expression, run by RE2: it means the same on every system, and no line can make it take long. */
export interface Expression {
  /** Text that every match holds. It may be empty. */
  needle: string;
  /** Where the first match in a line starts, or -1. */
  indexIn(line: string): number;
}

/** An escape, a class in brackets, a count in braces, or any one character. */
const TOKEN = /\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(?:\[:[^\]]*:\]|\\.|[^\]])*\]|\{\d*,?\d*\}|./gsu;

/** What GNU and BSD grep write in ways of their own. */
const SPELLINGS: Record<string, string> = { "\\<": "\\b", "\\>": "\\b", "[[:<:]]": "\\b", "[[:>:]]": "\\b" };

export function readExpression(written: string): Expression | { fault: string } {
  const tokens = (written.match(TOKEN) ?? []).map((token) => SPELLINGS[token] ?? token.replace(/^\{,/, "{0,"));
  if (tokens.includes("\\n")) return { fault: "it asks for a line break, and matching is by line." };
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(tokens.join(""));
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    if (/\(\?<?[=!]|\\[1-9]/.test(written)) return { fault: "it looks ahead, behind or back at a group. Do without." };
    return { fault: `it is not a valid expression (${error.getDescription()}).` };
  }
  if (compiled.test("") && compiled.test("\u0001")) return { fault: "it matches every line." };
  return {
    needle: needleOf(tokens),
    indexIn(line) {
      const matcher = compiled.test(line) ? compiled.matcher(line) : undefined;
      return matcher?.find() ? matcher.start() : -1;
    },
  };
}

/** The longest run of plain characters outside any group. */
function needleOf(tokens: string[]): string {
  // Flags, quoting and character codes change what the characters after them mean.
  if (/\(\?[^:]|\\[QxpP\d]/.test(tokens.join(""))) return "";
  let [longest, run, depth] = ["", "", 0];
  for (const [at, token] of tokens.entries()) {
    if (token === "|" && depth === 0) return "";
    if (token === "(") depth++;
    const isPlain = depth === 0 && /^(?:\\\W|[^\\.^$*+?()[\]{}|])$/su.test(token);
    run = isPlain && !/^[*?{]/.test(tokens[at + 1] ?? "") ? run + token.replace(/^\\/, "") : "";
    if (token === ")") depth--;
    if (run.length > longest.length) longest = run;
  }
  return longest;
}
