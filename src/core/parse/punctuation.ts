/** The ASCII for marks that Unicode does not fold. The ideographic full stop becomes `;`, since `.` would join two words into one id. */
const MARKS: Record<string, string> = { "、": ",", "。": ";", "．": ";", "【": "[", "】": "]", "－＞": "->" };

const ENTITIES: Record<string, string> = {
  nbsp: " ",
  amp: "&",
  gt: ">",
  rarr: "→",
  rArr: "⇒",
  mdash: "—",
  ndash: "–",
  colon: ":",
  comma: ",",
  lpar: "(",
  rpar: ")",
};

const DISGUISED =
  /－＞|[、。．【】\u3000（），／：；＋＝＆［］｜]|(-{0,2}|=)(?:&(\w+);|&#(x?[\dA-Fa-f]+);|\\(>))|(?:\\[[(])+|(?:\\[\])])+/g;

/**
 * A text with its punctuation as memlint's own syntax spells it, and every word still at its offset. A Chinese or Japanese
 * keyboard types full-width marks, and formatters and web editors leave backslashes and character references.
 */
export function plainPunctuation(text: string): string {
  if (!/[&\\\u3000-\u3011\uff06-\uff5c]/.test(text)) return text;
  return text.replace(DISGUISED, (found, shaft = "", name?: string, number?: string, escaped?: string) => {
    if (found.startsWith("\\") && !escaped) {
      const brackets = found.replaceAll("\\", "");
      return /[[(]/.test(found) ? brackets.padStart(found.length) : brackets.padEnd(found.length);
    }
    const mark = name ? ownEntity(name) : number ? String.fromCharCode(Number(`0${number}`)) : escaped;
    if (mark === undefined) return name ? found : (MARKS[found] ?? found.normalize("NFKC"));
    return /[\w\n]/.test(mark) ? found : `${shaft}${mark}`.padEnd(found.length);
  });
}

function ownEntity(name: string): string | undefined {
  return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : undefined;
}
