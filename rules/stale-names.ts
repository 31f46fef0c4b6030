import type { Fix } from "../src/core/model/finding.ts";
import { type StaleName, writtenOf } from "../src/core/model/name.ts";
import { clipped } from "../src/core/model/words.ts";

export function shownName(name: StaleName): string {
  if (name.kind === "script")
    return `The ${name.text.startsWith("make ") ? "target" : "script"} \`${writtenOf(name)}\``;
  return `\`${name.kind === "symbol" ? writtenOf(name) : name.text}\``;
}

/** Who removed it, and what git says that it became. */
export function fateOf({ kind, text, was, removedBy, movedTo }: StaleName): string {
  const isPath = kind === "path";
  const object = isPath && was !== text ? was : "it";
  const deed = movedTo ? `renamed ${object} to ${movedTo}` : isPath ? `removed ${object}` : `removed it from ${was}`;
  if (typeof removedBy !== "object") return `${removedBy ? "this change" : "a merge"} ${deed}`;
  return `commit ${removedBy.hash} (${removedBy.date}, "${clipped(removedBy.subject, 60)}") ${deed}`;
}

export function renameFix(names: StaleName[]): Fix | undefined {
  const places = names.flatMap(({ replacement: to, ...name }) =>
    to === undefined ? [] : { file: name.file, line: name.line, column: name.column, from: writtenOf(name), to },
  );
  return places[0] ? { kind: "rename", id: places[0].from, places } : undefined;
}
