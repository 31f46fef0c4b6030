import { singleQuoted } from "../core/model/words.ts";

/** Fills each `{{blank}}`. A list takes a line for each entry, at the blank's indentation, and none when it is empty. */
export function filled(template: string, values: Record<string, string | string[]>): string {
  return template.replace(
    /^( *)\{\{(\w+)\}\}\n|\{\{(\w+)\}\}/gm,
    (_, indent: string, alone?: string, inline?: string) => {
      const value = [values[alone ?? inline ?? ""] ?? []].flat();
      return value.map((line) => (alone ? `${indent}${line}\n` : line)).join("");
    },
  );
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : singleQuoted(text);
}

/** A name in kebab-case, or nothing if it has no Latin letters or digits. */
export function kebab(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[a-z\d]+/g)?.join("-") ?? "";
}

/** What the hook or job for the layer in `folder` is called, so that two layers get one each. */
export function guardName(folder: string): string {
  return kebab(`memlint ${folder}`);
}
