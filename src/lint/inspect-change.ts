import type { Rule } from "../../rules/rule.ts";
import { gatherOutside } from "../core/code/outside.ts";
import { changeBetween } from "../core/graph/change.ts";
import { buildGraph, type Graph } from "../core/graph/graph.ts";
import { compareRange, compareStaged } from "../core/host/comparison.ts";
import { noMemory } from "../core/host/root.ts";
import { loadFiles, loadLayer, unreadable } from "../core/load/files.ts";
import { addNotes } from "../core/load/notes.ts";
import { findProject, type OpenLayer } from "../core/load/open-layer.ts";
import type { LintOptions } from "../core/load/options.ts";
import { readConfig } from "../core/load/settings.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { assemble } from "../core/model/layer.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import { NOTHING_OUTSIDE } from "../core/model/outside.ts";
import type { FileSource } from "../core/model/source.ts";
import { alreadyThere } from "./already-there.ts";
import { addedConfigSecrets, byValue } from "./credentials.ts";
import { byPlace, runRules } from "./engine.ts";

/** Lints the index or a revision, and marks each finding that its parents already had. */
export async function inspectChange(
  options: LintOptions,
  rules: Rule[],
): Promise<{ layer: OpenLayer; findings: Diagnosis[] }> {
  const place = findProject(options, "git");
  const { root, repository, caches } = place;
  if (!repository)
    throw new MemlintError(
      `--${options.staged ? "staged" : "range"} needs a git repository, and ${root} is not in one.`,
    );
  const comparison = options.range ? compareRange(repository, options.range) : compareStaged(repository);
  const { after: source } = comparison;
  const files = [...(comparison.parents[0]?.differences.keys() ?? [])].filter((file) =>
    comparison.parents.every(({ differences }) => differences.has(file)),
  );

  const config = await readConfig(root, { source, cache: caches.files });
  await addNotes(place, source, config);
  let layer = await loadLayer(source, caches);
  if (!source.files.has(CONTINUITY) && files.includes(CONTINUITY)) {
    layer = assemble([unreadable(CONTINUITY, "continuity", "this change deletes it. Restore it."), ...layer.files]);
  }
  const graph = buildGraph(layer);
  const parents: { source: FileSource; graph: Graph }[] = [];
  for (const { source: older, differences } of comparison.parents) {
    await addNotes(place, older, config);
    // A symbolic link has no version, and what it leads to may differ.
    const isShared = (path: string): boolean => !differences.has(path) && source.files.get(path) !== undefined;
    const shared = layer.files.filter(({ path }) => isShared(path));
    const own = await loadFiles(
      older,
      [...older.files.keys()].filter((path) => !isShared(path)),
      caches,
    );
    const isSame = own.length === 0 && shared.length === layer.files.length;
    parents.push({ source: older, graph: isSame ? graph : buildGraph(assemble([...shared, ...own])) });
  }

  if ([graph, ...parents.map((parent) => parent.graph)].every(({ layer }) => layer.files.length === 0))
    throw noMemory(options.root);

  const outside = await gatherOutside(source, graph, config);
  if (comparison.commits) {
    const [{ servingCommits }, { commitTags }] = await Promise.all([
      import("../core/host/history.ts"),
      import("../core/code/search.ts"),
    ]);
    outside.tags = [...outside.tags, ...commitTags(servingCommits(repository, comparison.commits))];
  }
  const change = changeBetween(
    parents.map((parent) => parent.graph),
    graph,
    files,
  );
  const isOldDamage = (path: string): boolean =>
    parents.some((parent) =>
      parent.graph.fileAt(path)?.problems?.some(({ rule }) => rule === "unreadable-file" || rule === "conflict-marker"),
    );
  const findings = runRules({ graph, outside, change, isOldDamage }, config, rules);
  const compared = byValue(findings, source, graph);

  // Only the rules that fired need to run on the parents, along with all that a suppression's idleness depends on.
  const fired = new Set(findings.map(({ rule }) => rule));
  const again = fired.has("unused-suppression")
    ? rules
    : rules.filter(({ name, compares }) => fired.has(name) && !compares);
  const looksOutside = again.some((rule) => rule.looksOutside);
  const old = new Set<Diagnosis>();
  for (const parent of again.length > 0 ? parents : []) {
    const context = {
      graph: parent.graph,
      outside: looksOutside ? await gatherOutside(parent.source, parent.graph, config) : NOTHING_OUTSIDE,
      isOldDamage,
    };
    const earlier = byValue(runRules(context, config, again), parent.source, parent.graph);
    for (const finding of alreadyThere(compared, earlier)) old.add(finding);

    // What the parent's own facts would get from the new logs alone is ageing, and nobody's fault.
    const ageing = again.filter(
      ({ name, ages }) => ages && compared.some((finding) => finding.rule === name && !old.has(finding)),
    );
    if (ageing.length === 0) continue;
    const aged = buildGraph({ ...parent.graph.layer, logs: layer.logs });
    for (const finding of alreadyThere(compared, runRules({ ...context, graph: aged }, config, ageing)))
      old.add(finding);
  }

  const marked = findings.map(
    (finding, at): Diagnosis => (old.has(compared[at] as Diagnosis) ? { ...finding, preexisting: true } : finding),
  );
  const level = config.rules?.["secret-material"] ?? "error";
  if (level !== "off" && rules.some(({ name }) => name === "secret-material")) {
    marked.push(...(await addedConfigSecrets(place, repository, comparison, files, level)));
  }
  return { layer: { ...place, source, graph }, findings: marked.sort(byPlace) };
}
