import type { Graph } from "../graph/graph.ts";
import { onCode } from "../graph/passes.ts";
import { codeHash } from "../host/code-hash.ts";
import type { OpenLayer } from "../load/open-layer.ts";

/** The graph in which an open item is verified only if it passed on the code as it is now. */
export function onCurrentCode({ graph, repository }: Pick<OpenLayer, "graph" | "repository">): Graph {
  return onCode(graph, () => repository && codeHash(repository));
}
