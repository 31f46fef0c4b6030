import { gatherOutside } from "../core/code/outside.ts";
import type { Graph } from "../core/graph/graph.ts";
import { type OpenLayer, openMemory, saveCaches } from "../core/load/open-layer.ts";
import { readBaseline } from "../core/load/settings.ts";
import { MemlintError } from "../core/model/errors.ts";
import { hasId } from "../core/model/fact.ts";
import { type Diagnosis, type LintResult, publicFinding, type Severity } from "../core/model/finding.ts";
import { alreadyThere } from "./already-there.ts";
import { ruleOf, selectRules } from "./catalog.ts";
import type { LintOptions } from "./commands.ts";
import { lintConfig } from "./config.ts";
import { runRules } from "./engine.ts";
import { acceptedUnderOldName } from "./renames.ts";

export interface Inspection {
  layer: OpenLayer;
  findings: Diagnosis[];
  /** Those that the baseline accepts. They are not among `findings`. */
  accepted: Diagnosis[];
  /** Says that the layer was not checked, and why. */
  unchecked?: string;
}

/** Checks the memory layer. */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const { layer, findings, unchecked } = await inspect(options);
  return resultOf(layer.graph, findings, unchecked);
}

export async function inspect(options: LintOptions): Promise<Inspection> {
  const rules = selectRules(options.rules);
  if (options.staged && options.range) throw new MemlintError("Give --staged or --range, not both.");
  if (options.staged || options.range) {
    const { inspectChange } = await import("./inspect-change.ts");
    const { layer, findings, unchecked } = await inspectChange(options, rules);
    return { ...(await applyBaseline(layer, findings)), unchecked };
  }
  const layer = await openMemory(options);
  return inspectLayer(layer, options.rules);
}

export async function inspectLayer(layer: OpenLayer, rules?: string[]): Promise<Inspection> {
  return applyBaseline(layer, await diagnose(layer, rules));
}

/** The findings before any baseline. */
export async function diagnose(layer: OpenLayer, rules?: string[]): Promise<Diagnosis[]> {
  const { source, graph } = layer;
  const config = await lintConfig(layer);
  const outside = await gatherOutside(source, graph, config, layer.caches);
  return runRules({ graph, outside }, config, selectRules(rules));
}

async function applyBaseline(layer: OpenLayer, findings: Diagnosis[]): Promise<Inspection> {
  const baseline = await readBaseline(layer.root, { source: layer.source, cache: layer.caches.files });
  saveCaches(layer);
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
  return { layer, findings: findings.filter((finding) => !accepted.has(finding)), accepted: [...accepted] };
}

export function canBeAccepted(finding: Diagnosis): boolean {
  return !ruleOf(finding).neverAccepted;
}

/** The totals leave out what was there before the change. */
export function resultOf(graph: Graph | undefined, findings: Diagnosis[], unchecked?: string): LintResult {
  const count = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity && !finding.preexisting).length;
  return {
    version: 1,
    summary: {
      live: graph?.present.filter((fact) => fact.place === "live" && hasId(fact)).length ?? 0,
      archived: new Set(graph?.archived.map(({ id }) => id)).size,
      sessions: graph?.layer.logs.length ?? 0,
      errors: count("error"),
      warnings: count("warning"),
      infos: count("info"),
    },
    findings: findings.map(publicFinding),
    ...(unchecked && { unchecked }),
  };
}
