import { buildGraph, type Graph } from "../graph/graph.ts";
import { diskSource } from "../host/disk-source.ts";
import { tryGit } from "../host/git.ts";
import { findRepository, type Repository } from "../host/repository.ts";
import { requireRoot } from "../host/root.ts";
import { CONTINUITY } from "../model/layout.ts";
import type { FileSource } from "../model/source.ts";
import { type Caches, loadLayer } from "./files.ts";
import { openCache } from "./host/cache.ts";
import type { LayerOptions } from "./options.ts";

export interface Place {
  root: string;
  repository: Repository | undefined;
  caches: Caches;
}

/** The layer in the working tree. */
export interface OpenLayer extends Place {
  source: FileSource;
  graph: Graph;
}

/** Versions from the disk and from git have nothing in common, so each `kind` has a cache of its own. */
export function findPlace({ root: given, cache = true }: LayerOptions, kind: "disk" | "git" = "disk"): Place {
  const isTracked = (folder: string): boolean =>
    tryGit(folder, ["cat-file", "-e", `HEAD:./${CONTINUITY}`]).status === 0;
  const root = requireRoot(given, kind === "git" ? isTracked : undefined);
  const repository = findRepository(root);
  const home = cache ? repository : undefined;
  return { root, repository, caches: { files: openCache(home, kind), pieces: openCache(home, "pieces") } };
}

export function saveCaches({ caches }: Place): void {
  caches.files.save();
  caches.pieces.save();
}

export async function openLayer(options: LayerOptions = {}): Promise<OpenLayer> {
  const place = findPlace(options);
  return openSource(place, diskSource(place.root, place.repository));
}

export async function openSource(place: Place, source: FileSource): Promise<OpenLayer> {
  const graph = buildGraph(await loadLayer(source, place.caches));
  saveCaches(place);
  return { ...place, source, graph };
}
