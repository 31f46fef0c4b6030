import { buildGraph, type Graph } from "../graph/graph.ts";
import { diskSource } from "../host/disk-source.ts";
import { tryGit } from "../host/git.ts";
import { findRepository, type Repository } from "../host/repository.ts";
import { findRoot, noMemory, projectRoot, realPath, requireRoot } from "../host/root.ts";
import { CONTINUITY } from "../model/layout.ts";
import { type FileSource, overlay } from "../model/source.ts";
import { type Caches, loadLayer } from "./files.ts";
import { openCache } from "./host/cache.ts";
import { markLateLogs } from "./late-logs.ts";
import { addNotes } from "./notes.ts";
import type { LayerOptions } from "./options.ts";
import { readConfig } from "./settings.ts";

export interface Place {
  root: string;
  repository: Repository | undefined;
  caches: Caches;
}

/** The layer in the working tree. */
export interface OpenLayer extends Place {
  source: FileSource;
  graph: Graph;
  /** It changes when any file of the working tree comes or goes. Absent if that cannot be told. */
  listedAt?: string;
}

/** The place of a layer. Versions from the disk and from git have nothing in common, so each `kind` has its own cache. */
export function findPlace(options: LayerOptions, kind: "disk" | "git" = "disk"): Place {
  const isTracked = (folder: string): boolean =>
    tryGit(folder, ["cat-file", "-e", `HEAD:./${CONTINUITY}`]).status === 0;
  return placeAt(requireRoot(options.root, kind === "git" ? isTracked : undefined), options, kind);
}

/** The place of a layer, or else of a project that may have only notes and records. */
export function findProject(options: LayerOptions, kind: "disk" | "git" = "disk"): Place {
  // git may still know a folder that a change has moved away.
  const inGit = kind === "git" && options.root !== undefined ? realPath(options.root) : undefined;
  return placeAt(findRoot(options.root) ?? inGit ?? projectRoot(options.root), options, kind);
}

function placeAt(root: string, { cache = true }: LayerOptions, kind: "disk" | "git"): Place {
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

/** Like `openLayer`, for commands that also work on notes and records alone. */
export async function openMemory(
  options: LayerOptions & { unsaved?: Record<string, string> } = {},
): Promise<OpenLayer> {
  const place = findProject(options);
  const memory = await openSource(place, diskSource(place.root, place.repository), options.unsaved);
  if (memory.graph.layer.files.length === 0) throw noMemory(options.root);
  return memory;
}

export async function openSource(
  place: Place,
  saved: FileSource,
  unsaved?: Record<string, string>,
): Promise<OpenLayer> {
  const listedAt = await addNotes(
    place,
    saved,
    await readConfig(place.root, { source: saved, cache: place.caches.files }),
  );
  const source = unsaved ? overlay(saved, new Map(Object.entries(unsaved))) : saved;
  const layer = await loadLayer(source, place.caches);
  if (!source.tracked) markLateLogs(place, layer);
  const graph = buildGraph(layer);
  saveCaches(place);
  return { ...place, source, graph, listedAt };
}
