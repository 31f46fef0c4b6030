import { checkNames } from "../core/code/names/check.ts";
import { gatherOutside } from "../core/code/outside.ts";
import type { Graph } from "../core/graph/graph.ts";
import { type OpenLayer, openMemory, saveCaches } from "../core/load/open-layer.ts";
import { MemlintError } from "../core/model/errors.ts";
import { hasId } from "../core/model/fact.ts";
import { type Diagnosis, type LintResult, publicFinding, type Severity } from "../core/model/finding.ts";
import type { MissingHistory } from "../core/model/name.ts";
import { acceptedByBaseline } from "./accepted.ts";
import { selectRules } from "./catalog.ts";
import type { LintOptions } from "./commands.ts";
import { lintConfig } from "./config.ts";
import { needsHistory, runRules } from "./engine.ts";

export interface Inspection {
  layer: OpenLayer;
  findings: Diagnosis[];
  /** Those that the baseline accepts. They are not among `findings`. */
  accepted: Diagnosis[];
  /** Says what could not be checked, and why. */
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
  const { findings, unchecked } = await diagnose(layer, rules);
  return { ...(await applyBaseline(layer, findings)), unchecked };
}

/** The findings before any baseline. */
export async function diagnose(
  layer: OpenLayer,
  names?: string[],
): Promise<Pick<Inspection, "findings" | "unchecked">> {
  const config = await lintConfig(layer);
  const rules = selectRules(names);
  const { stale = [], missingHistory } = needsHistory(rules, config) ? await checkNames(layer) : {};
  const outside = { ...(await gatherOutside(layer, config)), stale, hasHistory: !missingHistory };
  return {
    findings: runRules({ graph: layer.graph, outside }, config, rules),
    unchecked: missingHistory && WHY_UNCHECKED[missingHistory],
  };
}

const WHY_UNCHECKED: Record<MissingHistory, string> = {
  shallow:
    "This clone is shallow, so older references could not be checked against the code. Run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab.",
  partial:
    "This clone is partial: it lacks old files, so some references could not be checked against the code. Use a full clone.",
  "no-git": "There is no git history here, so references were not checked against the code.",
};

async function applyBaseline(layer: OpenLayer, findings: Diagnosis[]): Promise<Inspection> {
  const accepted = await acceptedByBaseline(layer, findings);
  saveCaches(layer);
  return { layer, findings: findings.filter((finding) => !accepted.has(finding)), accepted: [...accepted] };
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
