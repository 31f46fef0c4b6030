import { ignoredAmong } from "../../host/project-files.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { CodeFiles } from "../../model/code.ts";
import { groupBy } from "../../model/lists.ts";
import { wordsOf } from "../../model/name.ts";
import type { FileSource } from "../../model/source.ts";
import { canDefine, isCode, parentsOf, readerOf, runnerOf, type Sought } from "./definitions.ts";
import { isInOwnPackage, pathIndex } from "./paths.ts";
import type { Proof } from "./proof.ts";

/** For each symbol or script that the files still have, one file that shows it. It stops once it has found all. */
export function findWitnesses(code: CodeFiles, paths: string[], sought: Sought[]): Map<string, string> {
  const witnesses = new Map<string, string>();
  let left = sought;
  // Common words turn up in the first few files. Each later batch is larger, and is searched only for what is left.
  for (let from = 0, to = 16; from < paths.length && left.length > 0; [from, to] = [to, to * 4]) {
    const reader = readerOf(left);
    const onlyScripts = left.every(({ kind }) => kind === "script");
    for (const [path, content] of code.read(paths.slice(from, to).filter((one) => !onlyScripts || runnerOf(one)))) {
      for (const name of reader.present(path, content)) if (!witnesses.has(name)) witnesses.set(name, path);
    }
    left = left.filter(({ text }) => !witnesses.has(text));
  }
  return witnesses;
}

/** The files whose words count, source code first. Memory speaks of the very names in question. */
export function codeAmong(source: FileSource, paths: Iterable<string>): string[] {
  const code = [...paths].filter((path) => isCode(path) && !source.files.has(path));
  const byKind = groupBy(code, canDefine);
  return [...(byKind.get(true) ?? []), ...(byKind.get(false) ?? [])];
}

/**
 * A path that left git is not gone if it is still there as a link, or is now ignored, as output that was once committed is.
 * Nor is one that a note names in another package, while any path ends in it. A member is not gone if its type now inherits it.
 */
export function withoutExcuses({ root, source }: OpenLayer, proofs: Proof[]): Proof[] {
  const paths = [...new Set(proofs.flatMap(({ isPath, paths }) => (isPath ? paths : [])))];
  const missing = new Set(source.missing(paths));
  const ignored = ignoredAmong(root, [...missing]);
  const isGone = (path: string): boolean => missing.has(path) && !ignored.has(path);
  const inherited = inheritedAmong(
    source,
    proofs.filter(({ name }) => name.kind === "symbol" && name.text.includes(".")),
  );
  const foreign = proofs.flatMap(({ isPath, name, paths }) =>
    isPath && !paths.every((path) => isInOwnPackage(name, path)) ? name : [],
  );
  const hitsOf = pathIndex(foreign, foreign.length > 0 ? source.code.list([""]).keys() : [], (path) => path);
  const namesakes = new Set(foreign.filter((name) => hitsOf(name).some(({ length }) => length > 0)));
  return proofs.filter((proof) =>
    proof.isPath ? proof.paths.every(isGone) && !namesakes.has(proof.name) : !inherited.has(proof),
  );
}

function inheritedAmong(source: FileSource, members: Proof[]): Set<Proof> {
  if (members.length === 0) return new Set();
  const files = source.code.list([""]);
  const contents = new Map(
    source.code.read([...new Set(members.flatMap(({ paths }) => paths))].filter((path) => files.has(path))),
  );
  const sought = members.flatMap((proof) => {
    const [type = "", member] = wordsOf(proof.name);
    const parents = proof.paths.flatMap((path) => parentsOf(type, contents.get(path)));
    return parents.map((parent) => ({ proof, kind: "symbol" as const, text: `${parent}.${member}` }));
  });
  const witnesses = findWitnesses(source.code, codeAmong(source, files.keys()), sought);
  return new Set(sought.filter(({ text }) => witnesses.has(text)).map(({ proof }) => proof));
}
