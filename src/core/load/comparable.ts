import type { Fact } from "../model/fact.ts";
import type { LayerFile } from "../model/layer.ts";
import { oneLine } from "../model/words.ts";
import { statedParts } from "../parse/footer-parts.ts";
import { indexText, type Text } from "../parse/text.ts";

/**
 * Gives the facts of a parsed file what is needed to compare them. Two masked values of one length look alike,
 * so wherever a value was masked, a digest of the real one stands in for it.
 */
export function makeComparable(file: LayerFile, raw: string, masked: string): void {
  if (!file.facts?.length) return;
  const text = indexText(masked);
  const hiddenIn: Hidden = (start, end) => {
    let hidden = "";
    if (raw.slice(start, end) !== masked.slice(start, end))
      for (let at = start; at < end; at++) if (raw[at] !== masked[at]) hidden += raw[at];
    return hidden.replace(/\s/g, "");
  };
  for (const fact of file.facts) readStatedFields(fact, text, hiddenIn);
  if (raw === masked) return;
  for (const fact of file.facts) {
    digestText(fact, file.facts, text, hiddenIn);
    digestSettings(fact, text, hiddenIn);
    if (fact.footer && fact.id.includes("••")) {
      const message = "The id in this footer reads as a credential or personal data. Give the fact another id.";
      file.problems = [...(file.problems ?? []), { kind: "footer", ...fact.footer.start, message }];
      fact.footer.malformed = true;
      fact.id = `${fact.file}:${fact.line}`;
    }
  }
}

/** The real characters under the masks between two offsets. */
type Hidden = (start: number, end: number) => string;

function sha256Of(hidden: string): string {
  return hidden && process.getBuiltinModule("node:crypto").hash("sha256", hidden).slice(0, 12);
}

function extentOf(text: Text, { start, end }: NonNullable<Fact["footer"]>): [number, number] {
  return [text.offset(start.line, start.column), text.offset(end.line, end.column)];
}

function readStatedFields({ footer }: Fact, text: Text, hiddenIn: Hidden): void {
  if (!footer) return;
  const [from, to] = extentOf(text, footer);
  const source = text.source.slice(from, to);
  for (const { key, start, end } of statedParts(source)) {
    // `Footer` has these two already.
    if (key === "created" || key === "origin") continue;
    const value = oneLine(source.slice(start, end).replace(/^[^:]*:?/, ""));
    footer.stated = { ...footer.stated, [key]: value + sha256Of(hiddenIn(from + start, from + end)) };
  }
}

function digestText(fact: Fact, all: Fact[], text: Text, hiddenIn: Hidden): void {
  if (!fact.text.includes("•")) return;
  const inner = all.filter(({ line }) => line > fact.line && line <= fact.endLine);
  const cuts = inner.map(({ line, endLine }): [number, number] => [text.offset(line), text.end(endLine)]);
  if (fact.footer) cuts.push(extentOf(text, fact.footer));
  let from = text.offset(fact.line);
  let hidden = "";
  for (const [start, end] of cuts.sort(([a], [b]) => a - b)) {
    hidden += hiddenIn(from, start);
    from = Math.max(from, end);
  }
  hidden += hiddenIn(from, text.end(fact.endLine));
  if (hidden) fact.maskDigest = sha256Of(hidden);
}

function digestSettings({ claims = [] }: Fact, text: Text, hiddenIn: Hidden): void {
  for (const claim of claims) {
    if (claim.kind !== "sets") continue;
    const [start, end] = [text.offset(claim.line, claim.column), text.end(claim.line)];
    const sign = start + Math.max(0, text.source.slice(start, end).indexOf("="));
    if (claim.key.includes("•")) claim.keyDigest = sha256Of(hiddenIn(start, sign));
    if (claim.value.includes("•")) claim.valueDigest = sha256Of(hiddenIn(sign, end));
  }
}
