import { join } from "node:path";
import type { Context, Rule } from "../../rules/rule.ts";
import { brokenByChange } from "../core/code/names/in-change.ts";
import { gatherOutside } from "../core/code/outside.ts";
import type { Config } from "../core/config/config.ts";
import { changeBetween } from "../core/graph/change.ts";
import { buildGraph } from "../core/graph/graph.ts";
import { type Comparison, compareRange, compareStaged, movedRoot } from "../core/host/comparison.ts";
import { whyOutsideGit } from "../core/host/linked-folders.ts";
import type { Repository } from "../core/host/repository.ts";
import { findRoot, noMemory } from "../core/host/root.ts";
import { loadFiles, loadLayer, unreadable } from "../core/load/files.ts";
import { addNotes } from "../core/load/notes.ts";
import { findProject, type OpenLayer } from "../core/load/open-layer.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { assemble } from "../core/model/layer.ts";
import { CONFIG, CONTINUITY } from "../core/model/layout.ts";
import type { LintOptions } from "./commands.ts";
import { lintConfig } from "./config.ts";
import { addedConfigSecrets } from "./credentials.ts";
import { findDroppedGuards, findExcusedGuards, withDroppedGuardsReported } from "./dropped.ts";
import { needsHistory, runRules } from "./engine.ts";
import { createdIn, findLostFacts } from "./lost-facts.ts";
import { markOldFindings, oldDamageIn, type Parent } from "./old-findings.ts";

/** Lints the index or a revision, and marks each finding that its parents already had. */
export async function inspectChange(
  options: LintOptions,
  rules: Rule[],
): Promise<{ layer: OpenLayer; findings: Diagnosis[]; unchecked?: string }> {
  const place = findProject(options, "git");
  const { root, repository, caches } = place;
  if (!repository)
    throw new MemlintError(
      `--${options.staged ? "staged" : "range"} needs a git repository, and ${root} is not in one.`,
    );
  const comparison = options.range ? compareRange(repository, options.range) : compareStaged(repository);
  // The hook of the commit that moves a layer still names its old place.
  const moved = movedRoot(comparison);
  if (moved && findRoot(join(root, moved))) return inspectChange({ ...options, root: join(root, moved) }, rules);
  const { after: source } = comparison;
  const files = [...(comparison.parents[0]?.differences.keys() ?? [])].filter((file) =>
    comparison.parents.every(({ differences }) => differences.has(file)),
  );

  const config = await lintConfig({ ...place, source });
  await addNotes(place, source, config);
  let read = await loadLayer(source, caches);
  if (!source.files.has(CONTINUITY) && files.includes(CONTINUITY)) {
    read = assemble([unreadable(CONTINUITY, "continuity", "this change deletes it. Restore it."), ...read.files]);
  }
  const graph = buildGraph(read);
  const layer = { ...place, source, graph };
  const parents = await openParents(layer, comparison, config);

  const unchecked = graph.fileAt(CONTINUITY) ? undefined : uncheckedLayer(root, repository, comparison);
  if (!unchecked && [graph, ...parents.map((parent) => parent.graph)].every(({ layer }) => layer.files.length === 0))
    throw noMemory(options.root);

  const outside = await gatherOutside(layer, config);
  if (comparison.commits) {
    const [{ servingCommits }, { commitTags }] = await Promise.all([
      import("../core/host/history.ts"),
      import("../core/code/serves-tags.ts"),
    ]);
    outside.tags = [...outside.tags, ...commitTags(servingCommits(repository, comparison.commits))];
  }
  const graphs = parents.map((parent) => parent.graph);
  if (needsHistory(rules, config)) outside.stale = brokenByChange(layer, graphs, comparison);
  const change = changeBetween(graphs, graph, files);
  const head = comparison.commits?.split("..")[1];
  const suspects = head ? [...change.deleted.map(({ id }) => id), ...createdIn(change.logs)] : [];
  const context: Context = {
    graph,
    outside,
    change,
    lost: await findLostFacts({ repository, caches, graph }, comparison.merges, suspects, head),
    dropped: [
      ...(await findDroppedGuards(layer, config, parents)),
      ...(await findExcusedGuards(layer, outside, config, parents)),
    ],
    credentials: await addedConfigSecrets(place, repository, comparison, files),
    isOldDamage: oldDamageIn(graphs),
  };
  const findings = runRules(context, withDroppedGuardsReported(config, parents), rules);
  return { layer, findings: await markOldFindings(findings, layer, parents, rules), unchecked };
}

/** What to say if the project has a layer, and the state that is linted does not. */
function uncheckedLayer(root: string, repository: Repository, { after }: Comparison): string | undefined {
  const isLinked = after.tracked?.().includes("memory");
  if (!isLinked && !findRoot(root)) return undefined;
  const why =
    whyOutsideGit(repository) ??
    (isLinked ? "git does not have the files behind its link or submodule" : "git does not track it");
  return `memory/ was not checked, since ${why}. \`memlint lint\` checks what is on the disk.`;
}

/** A change that mends a broken configuration must not fail on the old one. */
async function configOfParent(parent: Omit<OpenLayer, "graph">): Promise<Config> {
  return parent.source.files.has(CONFIG) ? lintConfig(parent).catch(() => ({})) : {};
}

/** A change may rename a folder in the globs, or take a note away, so the parent gets every file that either state names. */
function withOldGlobs(config: Config, old: Config): Config {
  const both = (key: "code" | "notes" | "records"): string[] =>
    [...new Set([...(old[key] ?? []), ...(config[key] ?? [])])].filter(
      (glob) => !glob.startsWith("!") || [old, config].every((state) => state[key]?.includes(glob)),
    );
  return { ...config, code: both("code"), notes: both("notes"), records: both("records") };
}

/** A parent shares the parsed files that the change did not touch. */
async function openParents(layer: OpenLayer, { parents }: Comparison, newConfig: Config): Promise<Parent[]> {
  const { files } = layer.graph.layer;
  const opened: Parent[] = [];
  for (const { source, differences } of parents) {
    const old = differences.has(CONFIG) ? await configOfParent({ ...layer, source }) : newConfig;
    const config = old === newConfig ? old : withOldGlobs(newConfig, old);
    await addNotes(layer, source, config);
    // A symbolic link has no version, and what it leads to may differ.
    const isShared = (path: string): boolean => !differences.has(path) && layer.source.files.get(path) !== undefined;
    const shared = files.filter(({ path }) => isShared(path));
    const changed = [...source.files.keys()].filter((path) => !isShared(path));
    const own = await loadFiles(source, changed, layer.caches);
    const isSame = own.length === 0 && shared.length === files.length;
    opened.push({
      source,
      differences,
      config,
      ownRules: old.rules,
      graph: isSame ? layer.graph : buildGraph(assemble([...shared, ...own])),
    });
  }
  return opened;
}
