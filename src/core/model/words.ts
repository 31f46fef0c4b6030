export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b and c", or "a, b, c and 4 more" past the limit. */
export function listed(names: readonly string[], limit = 8): string {
  const parts = names.length > limit + 1 ? [...names.slice(0, limit), `${names.length - limit} more`] : names;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** Cuts at a space where one is near. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length - 1);
  return `${text.slice(0, space > length * 0.8 ? space : length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Orders by code unit, so that output is the same in every locale. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Markdown as one line of display text. */
export function plainText(markdown: string): string {
  return oneLine(
    markdown
      .slice(0, 2000)
      .replace(/<!--.*?(?:-->|$)/gs, "")
      .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
      .replace(
        /\\([!-/:-@[-`{-~])|`([^`]*)`|\*\*|~~|(?<!\w)__|__(?!\w)|(?<![\w*/])\*([^\s*`](?:[^*`]*[^\s*`/])?)\*(?![\w/.]\w|\*)/g,
        "$1$2$3",
      ),
  );
}

/** JSON or JavaScript with every other character as an escape. */
export function asciiOnly(source: string): string {
  return source.replace(/[\x7f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** One word to a POSIX shell, whatever it holds. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Tells one line from another when lines move. The line itself may hold a secret, and must not reach the cache. */
export function digestOf(line: string): string {
  const text = line.trim();
  let digest = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) digest = Math.imul(digest ^ text.charCodeAt(at), 0x01000193);
  return String(digest);
}
