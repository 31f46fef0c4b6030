import { groupBy } from "../../model/lists.ts";
import type { NameInFile } from "../../model/name.ts";
import type { FileSource } from "../../model/source.ts";
import { canDefine, isCode, isTestFile } from "./definitions.ts";
import type { Learned } from "./learned.ts";
import { findWitnesses } from "./presence.ts";

/** The files of the working tree that show symbols and scripts to be there. */
export interface Witnesses {
  /** For each name found so far, one file that has it. */
  found: Map<string, string>;
  /** Looks for more names, in source code or in the rest: tests and settings. */
  search(names: NameInFile[], among: "source" | "rest"): void;
  /** Every file that a search could read. */
  code(): string[];
  /** What to keep for the next run. */
  learned(gone: NameInFile[]): Pick<Learned, "witnesses" | "absent">;
}

/** It starts with the witnesses from the last run whose files have not changed. */
export function witnessesOf(source: FileSource, names: NameInFile[], learned: Learned | undefined): Witnesses {
  const files = source.code.list([""]);
  const versionOf = (path: string): string | undefined => files.get(path)?.version;
  const texts = new Set(names.map(({ text }) => text));
  const found = new Map<string, string>();
  learned?.witnesses.forEach(({ 0: name, 1: path, 2: version }) => {
    if (version && texts.has(name) && versionOf(path) === version) found.set(name, path);
  });

  let byKind: Map<string, string[]> | undefined;
  const codeOf = (kind: "source" | "rest"): string[] => {
    byKind ??= groupBy(
      [...files.keys()].filter((path) => !source.files.has(path) && isCode(path)),
      (path) => (canDefine(path) && !isTestFile(path) ? "source" : "rest"),
    );
    return byKind.get(kind) ?? [];
  };
  const code = (): string[] => [...codeOf("source"), ...codeOf("rest")];
  const symbolsAndScripts = (some: NameInFile[]): NameInFile[] => some.filter(({ kind }) => kind !== "path");

  return {
    found,
    code,
    // Each name is first looked for where it was last seen. One that was gone can be back only in a changed file.
    search(some, among) {
      const sought = symbolsAndScripts(some);
      if (sought.length === 0) return;
      const wanted = new Set(sought.map(({ text }) => text));
      const likely = new Set(learned?.witnesses.flatMap(([name, path]) => (wanted.has(name) ? path : [])));
      const paths = [...new Set([...codeOf(among).filter((path) => likely.has(path)), ...codeOf(among)])];
      const { names: absent = [], versions = {} } = learned?.absent ?? {};
      const gone = new Set(absent);
      const hasChanged = (path: string): boolean => !versions[path] || versions[path] !== versionOf(path);
      for (const [wasGone, own] of groupBy(sought, ({ text }) => gone.has(text)))
        for (const [name, path] of findWitnesses(source.code, wasGone ? paths.filter(hasChanged) : paths, own))
          found.set(name, path);
    },
    learned(gone) {
      const absent = [...new Set(symbolsAndScripts(gone).map(({ text }) => text))];
      return {
        witnesses: [...found].map(({ 0: name, 1: path }) => [name, path, versionOf(path)]),
        absent:
          absent.length > 0
            ? { names: absent, versions: Object.fromEntries(code().map((path) => [path, versionOf(path)])) }
            : undefined,
      };
    },
  };
}
