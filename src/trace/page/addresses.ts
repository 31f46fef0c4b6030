/** How the page refers to an item. The page's script uses it too. */

import { ID } from "../../core/model/id.ts";

/** The fragment that opens an item. Slashes and colons stay, so that a path is readable. */
export function addressOf(id: string): string {
  return `#${encodeURIComponent(id).replace(/%2F|%3A/g, decodeURIComponent)}`;
}

/** Cuts a text so that every second part is a known id. A plain word such as "search" counts only if it is all of the text. */
export function splitAtIds(text: string, isKnown: (id: string) => boolean): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(new RegExp(ID, "g"))) {
    if (!isKnown(word) || !(word === text || /[-._\d]/.test(word))) continue;
    parts.push(text.slice(end, index), word);
    end = index + word.length;
  }
  return [...parts, text.slice(end)];
}
