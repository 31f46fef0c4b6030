import { createTwoFilesPatch } from "diff";

/** A unified diff that `git apply` takes. A null text means that there is no file. */
export function renderDiff(path: string, before: string | null, after: string | null): string {
  const [from, to] = [before === null ? "/dev/null" : `a/${path}`, after === null ? "/dev/null" : `b/${path}`];
  const patch = createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, { context: 3 });
  return patch.slice(patch.indexOf("--- "));
}
