import { oneLine } from "../core/model/words.ts";

/** A user's words as one line of Markdown that can open no comment, block or checkbox. */
export function asProse(text: string): string {
  return oneLine(text.replace(/[^\P{Cc}\s]/gu, ""))
    .replace(/<!(?=[-–—])/g, "&lt;!")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2")
    .replace(/^\\?\[(?=.{0,3}\])/, "&#91;")
    .replace(/^(?=[-+*#](?: |$)|#{2,6} |[<>|]|```|~~~|\[[^\]]*\]:|[-=_* ]+$)/, "\\");
}

export function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${pad}${text}${pad}${fence}`;
}

/** Lower-case ASCII words joined by hyphens. Text in another script gives its code points instead. */
export function slugOf(text: string): string {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[\u0300-\u036f'’]/g, "");
  const words = plain.match(/[a-z0-9]+/g) ?? [
    [...plain]
      .slice(0, 4)
      .map((letter) => letter.codePointAt(0)?.toString(36))
      .join(""),
  ];
  return words.join("-");
}

/** `id`, or the first of `id-2`, `id-3` … that is free. */
export function freeId(id: string, isTaken: (id: string) => boolean): string {
  let candidate = id;
  for (let number = 2; isTaken(candidate); number++) candidate = `${id}-${number}`;
  return candidate;
}
