import type { Problem } from "../model/layer.ts";

/** One problem for each conflict. A bare `=======` is a heading's underline, so it never counts alone. */
export function readConflicts(source: string, isFenced: (line: number) => boolean): Problem[] {
  if (!/<<<<<<<|>>>>>>>|\|\|\|\|\|\|\|/.test(source)) return [];
  const problems: Problem[] = [];
  let isOpen = false;
  source.split("\n").forEach((text, at) => {
    const marker = /^(?:<{7}|>{7}|\|{7})(?=\s|$)/.exec(text)?.[0];
    if (!marker || isFenced(at + 1)) return;
    if (!isOpen || marker[0] === "<") {
      const message =
        "A merge conflict is unresolved here. Until the merge is committed, `memlint lint --fix` settles what needs no judgement. Otherwise keep what is true, and remove the markers.";
      problems.push({ kind: "conflict", line: at + 1, column: 1, message });
    }
    isOpen = marker[0] !== ">";
  });
  return problems;
}
