import type { Graph } from "../../graph/graph.ts";
import { type Stamps, stampsHold } from "../../host/stamps.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { NameCheck, NameInFile } from "../../model/name.ts";

/** The names in live facts and notes. */
export function namesIn({ layer }: Graph): NameInFile[] {
  return layer.files
    .filter(({ names }) => names)
    .flatMap(({ path, names = [] }) => names.map((name) => ({ ...name, file: path })));
}

/** Finds the stale names of the working tree. While nothing that the last answer rests on has changed, it starts no process. */
export async function checkNames(layer: OpenLayer): Promise<NameCheck> {
  const { root, source, graph, caches, listedAt } = layer;
  const files = graph.layer.files.filter(({ names }) => names).map(({ path }) => path);
  if (files.length === 0) return { stale: [] };

  const versions = [listedAt, ...files.map((path) => source.files.get(path))];
  const version = versions.includes(undefined) ? undefined : versions.join(" ");
  const [known] = (version && caches.files.get<{ check: NameCheck; stamps: Stamps }>("names", version)) || [];
  const holds = known && stampsHold(root, known.stamps);
  const { check, stamps } = holds
    ? known
    : await (await import("./in-history.ts")).checkInHistory(layer, namesIn(graph));
  if (!holds && version && stamps) caches.files.set("names", version, [{ check, stamps }, ""]);
  source.disk?.seen.push(stamps);
  return check;
}
