import type { Differences } from "../core/host/differences.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import type { FileSource } from "../core/model/source.ts";
import { alreadyThere } from "./already-there.ts";
import { ruleOf } from "./catalog.ts";

// A finding about no fact is known by its rule, its file and its key. When a file is renamed, the other two remain.

/** Those of `findings`, in files that a change adds, that `earlier` had in files that it deletes. */
export function movedWithTheirFile(findings: Diagnosis[], earlier: Diagnosis[], differences: Differences): Diagnosis[] {
  const unplaced = (list: Diagnosis[], side: "before" | "after"): (Diagnosis & { original: Diagnosis })[] =>
    list.flatMap((original) => {
      const { identity, rule, file } = original;
      const difference = differences.get(file);
      const entry = difference?.[side];
      if (!entry || (difference.before && difference.after) || !identity.includes(file)) return [];
      // With no key, only the content shows that it is the same file.
      const place = identity === `${rule} ${file}` ? entry.blob : "";
      return { ...original, original, file: "", identity: identity.replaceAll(file, place) };
    });
  return [...alreadyThere(unplaced(findings, "after"), unplaced(earlier, "before"))].map(({ original }) => original);
}

/** Those of `findings` that one of a baseline's `unused` entries accepts under an old name: that of their former rule, or of a file that is gone. */
export function acceptedUnderOldName(findings: Diagnosis[], unused: string[], source: FileSource): Diagnosis[] {
  const left = [...unused];
  return findings.filter(({ identity, rule, file }) => {
    const { formerly } = ruleOf({ rule });
    const underOldRule = formerly ? left.indexOf(formerly + identity.slice(rule.length)) : -1;
    if (underOldRule >= 0) return left.splice(underOldRule, 1).length > 0;
    const [start, key] = [`${rule} `, identity.slice(`${rule} ${file}`.length)];
    if (key === "" || identity !== start + file + key) return false;
    const at = left.findIndex((entry) => {
      const name = entry.slice(start.length, -key.length);
      // An id has neither a dot nor a slash.
      return entry === start + name + key && /[./]/.test(name) && source.missing([name]).length > 0;
    });
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}
