import type { Rule } from "../../rules/rule.ts";
import { gatherOutside } from "../core/code/outside.ts";
import type { Config } from "../core/config/config.ts";
import { type Graph, withLogs } from "../core/graph/graph.ts";
import type { Differences } from "../core/host/differences.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { NOTHING_OUTSIDE } from "../core/model/outside.ts";
import type { FileSource } from "../core/model/source.ts";
import { alreadyThere } from "./already-there.ts";
import { ruleOf } from "./catalog.ts";
import { byValue } from "./credentials.ts";
import { runRules } from "./engine.ts";
import { movedWithTheirFile } from "./renames.ts";

/** A state that a change is compared with. */
export interface Parent {
  source: FileSource;
  graph: Graph;
  differences: Differences;
  /** The configuration after the change, with the globs of both states. */
  config: Config;
  /** The levels that the parent's own configuration gave to rules. */
  ownRules: Config["rules"];
}

/** Tells whether a file was already conflicted or unreadable in a parent. */
export function oldDamageIn(parents: Graph[]): (path: string) => boolean {
  return (path) =>
    parents.some((parent) =>
      parent.fileAt(path)?.problems?.some(({ kind }) => kind === "unreadable" || kind === "conflict"),
    );
}

/** Marks as `preexisting` each finding that a parent had too, or that only the passing of logs has brought. */
export async function markOldFindings(
  findings: Diagnosis[],
  layer: OpenLayer,
  parents: Parent[],
  rules: Rule[],
): Promise<Diagnosis[]> {
  const compared = byValue(findings, layer.source, layer.graph);
  const isOldDamage = oldDamageIn(parents.map(({ graph }) => graph));
  const old = new Set(compared.filter(({ preexisting }) => preexisting));
  /** Only a rule with a finding that may be new has to run again. Whether a suppression was idle depends on all of them. */
  const rulesToRun = (): Rule[] => {
    const open = [...new Set(compared.filter((finding) => !old.has(finding)).map(ruleOf))];
    return open.some((rule) => rule.judgesSuppressions) ? rules : open.filter((rule) => !rule.compares);
  };

  for (const { source, graph, differences, config } of parents) {
    const needed = rulesToRun();
    const outside = needed.some((rule) => rule.looksOutside)
      ? await gatherOutside({ ...layer, source, graph }, config)
      : NOTHING_OUTSIDE;
    const context = { graph, outside, isOldDamage };

    // What the parent's own facts would get from the new logs alone is ageing, and nobody's fault.
    const ageing = needed.filter(({ ages }) => ages);
    if (ageing.length > 0) {
      const aged = runRules({ ...context, graph: withLogs(graph, layer.graph.layer.logs) }, config, ageing);
      for (const finding of alreadyThere(compared, aged)) old.add(finding);
    }
    const left = rulesToRun();
    if (left.length === 0) break;
    const earlier = byValue(runRules(context, config, left), source, graph);
    for (const finding of alreadyThere(compared, earlier)) old.add(finding);
    for (const finding of movedWithTheirFile(compared, earlier, differences)) old.add(finding);
  }
  return findings.map((finding, at) =>
    old.has(compared[at] as Diagnosis) ? { ...finding, preexisting: true } : finding,
  );
}
