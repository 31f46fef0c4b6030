import { end, stemAt } from "./history.ts";
import { log } from "./logs.ts";
import { bullet, sentence } from "./prose.ts";
import type { Random } from "./random.ts";

/** A list item with no nested list, and the id in its footer. */
const plainFact = /^- (.+(?:\n {2}(?![-+] |<!--).+)*)(?=\n {2}<!-- id: (\S+))/gm;

/**
 * What a working session leaves: one fact reworded and wrapped anew, and a log that uses it. The fact always gains
 * or loses lines, so everything below it moves. Gives the new text by path.
 */
export function sessionChange(random: Random, continuity: string, serial: number): Record<string, string> {
  const { 0: old, 1: text = "", 2: id = "", index } = random.pick([...continuity.matchAll(plainFact)]);
  let [words, edited] = [text.replaceAll("\n  ", " "), old];
  while (edited.split("\n").length === old.split("\n").length) {
    words = words.replace(".** ", () => `.** ${sentence(random)} `);
    edited = bullet(random, words);
  }
  const stem = stemAt(end + serial * 60_000);
  return {
    "memory/continuity.md": continuity.slice(0, index) + edited + continuity.slice(index + old.length),
    [`memory/sessions/${stem}.md`]: log(random, stem, { created: [], used: [id] }),
  };
}
