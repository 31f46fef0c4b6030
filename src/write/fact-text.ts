import { refusal } from "../core/model/errors.ts";
import type { Claim } from "../core/model/fact.ts";
import { readClaim } from "../core/parse/claims.ts";
import { asProse, codeSpan } from "./prose.ts";

/** What a caller says of a fact, as safe Markdown. */
export interface FactText {
  /** The opening paragraph, on one line. */
  lead: string;
  /** The sub-bullets other than claims, each with its marker and its indent below the fact. */
  details: string[];
  claims: WrittenClaim[];
}

export interface WrittenClaim {
  claim: Claim;
  /** Without the list marker. */
  source: string;
}

const BULLET = /^([ \t]*)([-*+]|\d{1,9}[.)])[ \t]+(?=\S)/;
const NOWHERE = { line: 0, column: 0 };

/** Splits a text into its opening and its sub-bullets, and adds the claims that were given beside it. */
export function readFactText(given: { text?: string; claims?: string[]; verify?: string }): FactText {
  const [first = "", ...rest] = (given.text ?? "").trim().split(/\r\n?|\n/);
  const opening = { indent: 0, marker: "", text: first };
  const bullets: (typeof opening)[] = [];
  for (const line of rest) {
    const [whole, indent = "", marker = ""] = BULLET.exec(line) ?? [];
    if (whole) bullets.push({ indent: indent.replaceAll("\t", "    ").length, marker, text: line.slice(whole.length) });
    else (bullets.at(-1) ?? opening).text += ` ${line.trim()}`;
  }

  const result: FactText = { lead: asProse(opening.text), details: [], claims: [] };
  const parents: { indent: number; inside: string }[] = [];
  for (const { indent, marker, text } of bullets) {
    while (indent <= (parents.at(-1)?.indent ?? -1)) parents.pop();
    const claim = readClaim(text, NOWHERE);
    if (claim && claim.kind !== "unclear") {
      result.claims.push(writtenClaim(text));
      continue;
    }
    // Markdown starts a numbered list below a paragraph only at 1, and counts on by itself.
    const isNumbered = /\d/.test(marker);
    const prefix = parents.at(-1)?.inside ?? "";
    const continues = result.details.some((line) => line.startsWith(`${prefix}1. `));
    const written = `${prefix}${isNumbered ? `${continues ? Number.parseInt(marker, 10) : 1}.` : "-"} `;
    const box = /^\[[ xX]\] (?=\S)/.exec(text)?.[0] ?? "";
    result.details.push(written + box + asProse(text.slice(box.length)));
    parents.push({ indent, inside: " ".repeat(written.length) });
  }
  if (given.verify !== undefined) result.claims.push(verifyClaim(given.verify));
  result.claims.push(...(given.claims ?? []).map(writtenClaim));
  result.claims = [...new Map(result.claims.map((written) => [written.source, written])).values()];
  return result;
}

function verifyClaim(command: string): WrittenClaim {
  if (!/^[^\n\r]*\S[^\n\r]*$/.test(command)) throw refusal("--verify takes a command on one line.");
  if (command.includes("<!--")) throw refusal("--verify cannot hold <!--, which other tools would read as a comment.");
  return writtenClaim(`verify: ${codeSpan(command.trim())}`);
}

/** A claim is kept letter for letter, since the spaces in a pattern count. One that would check nothing is refused. */
export function writtenClaim(given: string): WrittenClaim {
  const source = given.trim().replace(BULLET, "");
  if (/<!--|[^\P{Cc}\t]/u.test(source)) throw refusal("A claim takes one line, and cannot hold <!--.");
  const claim = readClaim(source, NOWHERE);
  if (claim && claim.kind !== "unclear") return { claim, source };
  throw refusal(
    `"${source}" is not a claim. Write forbid: \`TEXT\` in \`GLOB\`, require: \`TEXT\` in \`GLOB\`, verify: \`COMMAND\` or sets: KEY = VALUE. In a shell, put it in single quotes.`,
  );
}

/** What a claim is about. A new claim with the same subject takes the place of an old one. */
export function subjectOf(claim: Claim): string {
  if (claim.kind === "forbid" || claim.kind === "require") return `${claim.kind} ${claim.regex} ${claim.pattern}`;
  return claim.kind === "sets" ? `sets ${claim.key.toLowerCase()}` : claim.kind;
}
