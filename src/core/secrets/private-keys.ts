import { matchAt, matches } from "../model/patterns.ts";
import type { Span } from "./span.ts";

const header = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
const footer = /(?:[\s>"',+#]|\\[rn]){0,80}-----END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/y;

/** Pasted keys are indented, quoted, joined by spaces or by `\n` in a JSON string, and often cut short. */
const nextRow =
  /(?:[\s>"',#]|\\[rn]|(?<=["'] )\+){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}|([A-Za-z\d+/=]{16,})|[A-Za-z\d+/=]{1,15}(?=["']?(?:\\[rn]|\n| -----END|-----END|$)))/y;

/** A header alone is prose about keys. With a body it is a key, whether or not its last line follows. */
export function privateKeys(text: string): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const { 0: opening, index } of matches(header, text)) {
    if (index < readTo) continue;
    let end = index;
    let body = 0;
    readTo = index + opening.length;
    for (let row = matchAt(nextRow, text, readTo); row; row = matchAt(nextRow, text, readTo)) {
      readTo += row[0].length;
      if (row[1] || row[0].endsWith("=")) end = readTo;
      if (row[1] && !/x{8}/i.test(row[1])) body += row[1].length;
    }
    const closing = matchAt(footer, text, readTo);
    if (body >= 40)
      spans.push({ start: index, end: closing ? readTo + closing[0].length : end, kind: "a private key" });
  }
  return spans;
}
