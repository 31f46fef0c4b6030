import type { OpenLayer } from "../core/load/open-layer.ts";
import { readBaseline } from "../core/load/settings.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { alreadyThere } from "./already-there.ts";
import { ruleNames, ruleOf } from "./catalog.ts";
import { acceptedUnderOldName } from "./renames.ts";

export async function acceptedByBaseline(layer: OpenLayer, findings: Diagnosis[]): Promise<Set<Diagnosis>> {
  const baseline = await readBaseline(layer.root, { source: layer.source, cache: layer.caches.files }, ruleNames);
  // Older findings use up the baseline first, so that it cannot cover for one that a change adds.
  const candidates = findings.filter(canBeAccepted).sort((a, b) => Number(!a.preexisting) - Number(!b.preexisting));
  const accepted = alreadyThere(
    candidates,
    baseline.map((identity) => ({ identity })),
  );
  if (accepted.size < Math.min(baseline.length, candidates.length)) {
    const used = new Set([...accepted].map(({ identity }) => identity));
    const others = candidates.filter((finding) => !accepted.has(finding));
    const unused = baseline.filter((identity) => !used.has(identity));
    for (const finding of acceptedUnderOldName(others, unused, layer.source)) accepted.add(finding);
  }
  return accepted;
}

export function canBeAccepted(finding: Diagnosis): boolean {
  return !ruleOf(finding).neverAccepted;
}
