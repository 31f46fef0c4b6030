import { posix } from "node:path";
import { globMatcher } from "./globs.ts";
import { HOMES, isDocument, type Role, recordsIn, roleFinder } from "./roles.ts";

/** Globs that add notes and records to the built-in ones, or with `!` take some away. */
export interface NoteGlobs {
  notes?: string[];
  records?: string[];
}

/** What is in these folders is about some other project. */
const FOREIGN_FOLDERS = new Set([
  "__fixtures__",
  "fixture",
  "fixtures",
  "node_modules",
  "template",
  "templates",
  "test-data",
  "test-fixtures",
  "test_data",
  "testdata",
  "third-party",
  "third_party",
  "vendor",
]);

export function isForeign(path: string): boolean {
  return path.split("/").some((part) => FOREIGN_FOLDERS.has(part));
}

/** The file in which adr-tools keeps the way to its folder of records. */
export function isRecordPointer(path: string): boolean {
  return path === ".adr-dir" || (path.endsWith("/.adr-dir") && !isForeign(path));
}

/** The notes and records among a project's files. `pointers` has the text of each `.adr-dir`. */
export function findNotes(
  paths: Iterable<string>,
  { notes = [], records = [] }: NoteGlobs,
  pointers: Map<string, string> = new Map(),
): Map<string, Role> {
  const pointed = [...pointers].map(([path, text]) =>
    recordsIn(posix.join(posix.dirname(path), text.trim().replaceAll("\\", "/"), ".").replace(/\/$/, "")),
  );
  const builtInRole = roleFinder([...HOMES.filter(({ anywhere }) => anywhere), ...pointed]);
  const choices = [
    { role: "record", isChosen: globMatcher(records) },
    { role: "instructions", isChosen: globMatcher(notes) },
  ] as const;

  const roles = new Map<string, Role>();
  for (const path of paths) {
    // Most of a project is source code, which this rules out at little cost.
    if (!isDocument(path, "instructions")) continue;
    const builtIn = builtInRole(path);
    const choice = choices.find(
      ({ role, isChosen }) => isChosen(path, builtIn === role && !isForeign(path)) && isDocument(path, role),
    );
    if (choice) roles.set(path, choice.role);
  }
  return roles;
}
