import { heldByTags } from "../core/code/holds.ts";
import { namesIn } from "../core/code/names/check.ts";
import { namingsOf } from "../core/code/names/namers.ts";
import { findWritings, trailsOf } from "../core/code/names/writings.ts";
import { readCodeTags } from "../core/code/tags.ts";
import { factAt, type Graph } from "../core/graph/graph.ts";
import { pastOf } from "../core/host/past.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { type Fact, isPinned } from "../core/model/fact.ts";
import { isMemoryPath } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import { timeOf } from "../core/model/log.ts";

/** What the code says about facts that no log has named for a long time. */
export interface CodeUse {
  /** By id, the file whose tag holds it. */
  holds: Map<string, string>;
  /** By id, the files that it names and that have changed since it was last used. */
  changed: Map<string, string[]>;
}

export async function codeUseOf(layer: OpenLayer): Promise<CodeUse> {
  const holds = heldByTags(layer.source, layer.graph, await readCodeTags(layer));
  return { holds, changed: await changedWhileFading(layer) };
}

/** A decision or a convention that will have faded once the review's own log is written. */
function isFading(graph: Graph, fact: Fact): boolean {
  const isRule = fact.kind === "decision" || fact.headings?.some((heading) => /convention/i.test(heading));
  return Boolean(isRule) && !fact.box && !isPinned(fact) && (graph.age(fact) ?? 0) >= graph.policy.archive_window;
}

async function changedWhileFading(layer: OpenLayer): Promise<Map<string, string[]>> {
  const { root, repository, source, graph } = layer;
  const fading = new Set(graph.live.filter((fact) => isFading(graph, fact)));
  const names = fading.size > 0 ? namesIn(graph).filter((name) => fading.has(factAt(graph, name) as Fact)) : [];
  const past = pastOf(root);
  const head = repository && names.length > 0 ? past.head()?.hash : undefined;
  if (!head) return new Map();

  // The time since a fact's last use starts at that log, and not before the commit that wrote the fact.
  const lastLogOf = (fact: Fact): Graph["layer"]["logs"][number] | undefined =>
    graph.layer.logs[graph.usage(fact).logs.at(-1) ?? -1];
  const startOf = (fact: Fact): number =>
    timeOf(lastLogOf(fact)?.name ?? fact.footer?.lastUsed ?? fact.footer?.created ?? "")?.getTime() ?? 0;
  const commits = past.log([head], { since: new Date(Math.min(...[...fading].map(startOf))) });
  const ages = new Map(commits.map(({ hash }, age) => [hash, age]));
  const edits = groupBy(
    commits.flatMap(({ changes, date }, age) => changes.map((change) => ({ ...change, age, time: Date.parse(date) }))),
    ({ path }) => path,
  );
  const trails = trailsOf(source, names);
  findWritings(past, trails, head);
  const writtenAt = new Map(trails.map(({ name, writings }) => [`${name.file}:${name.line}`, writings.at(-1)]));

  const lastEdits = new Map(
    [...edits].flatMap(([path, all]) => {
      const edit = all.find(({ before, after }) => before && after);
      return edit && !isMemoryPath(path) ? [[path, edit] as const] : [];
    }),
  );
  const changed = (await namingsOf(layer, [...lastEdits.keys()])).flatMap(({ name, file }) => {
    const [fact, edit] = [factAt(graph, name), lastEdits.get(file)];
    if (!fact || !edit || !fading.has(fact) || edit.time < startOf(fact)) return [];
    const bounds = [
      edits.get(lastLogOf(fact)?.file ?? "")?.at(-1)?.age,
      ages.get(writtenAt.get(`${name.file}:${name.line}`)?.hash ?? ""),
    ];
    return bounds.every((age) => age === undefined || edit.age < age) ? { id: fact.id, file } : [];
  });
  return new Map(
    [...groupBy(changed, ({ id }) => id)].map(([id, own]) => [id, [...new Set(own.map(({ file }) => file))]]),
  );
}
