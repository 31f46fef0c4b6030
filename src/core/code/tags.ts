import { resolve } from "node:path";
import { guardsOf } from "../graph/guards.ts";
import { servingCommits } from "../host/history.ts";
import { pathWithin, realPath } from "../host/root.ts";
import type { OpenLayer } from "../load/open-layer.ts";
import { readConfig } from "../load/settings.ts";
import type { Tag } from "../model/outside.ts";
import { isAtOrBelow } from "../model/paths.ts";
import { maskSubjects } from "./subjects.ts";

export async function readCodeTags({ root, source, graph, caches }: OpenLayer): Promise<Tag[]> {
  const config = await readConfig(root, { source, cache: caches.files });
  if (!config.code?.length) return [];
  // The same search as the lint's, so that each finds the other's answers in the cache.
  const { checkCode } = await import("./claims.ts");
  return (await checkCode(source, caches, guardsOf(graph), config)).tags;
}

/** The code tags and commit trailers of the project, or of one path in it. */
export async function readTags(layer: OpenLayer, path?: string): Promise<Tag[]> {
  const code = (await readCodeTags(layer)).filter(({ file }) => path === undefined || isAtOrBelow(file, path));
  const commits = layer.repository ? servingCommits(layer.repository, "HEAD", path) : [];
  if (commits.length === 0) return code;
  await maskSubjects(commits);
  return [...code, ...(await import("./serves-tags.ts")).commitTags(commits)];
}

/** A path that a user gave is taken from the current folder, else from the root. */
export function pathInRoot({ root, source }: OpenLayer, given: string): string | undefined {
  const paths = [resolve(given), resolve(root, given)].flatMap((path) => pathWithin(root, realPath(path)) || []);
  return paths.find((path) => source.missing([path]).length === 0) ?? paths[0];
}
