import { resolve } from "node:path";
import { servingCommits } from "../host/history.ts";
import { pathWithin, realPath } from "../host/root.ts";
import type { OpenLayer } from "../load/open-layer.ts";
import { readConfig } from "../load/settings.ts";
import type { Tag } from "../model/outside.ts";
import { isAtOrBelow } from "../model/paths.ts";

export async function readCodeTags({ root, source, caches }: OpenLayer): Promise<Tag[]> {
  const { code = [] } = await readConfig(root, { source, cache: caches.files });
  return code.length > 0 ? (await import("./search.ts")).codeTags(source, code) : [];
}

/** The code tags and commit trailers of the project, or of one path in it. */
export async function readTags(layer: OpenLayer, path?: string): Promise<Tag[]> {
  const code = (await readCodeTags(layer)).filter(({ file }) => path === undefined || isAtOrBelow(file, path));
  const commits = layer.repository ? servingCommits(layer.repository, "HEAD", path) : [];
  if (commits.length === 0) return code;
  const [{ commitTags }, { findSensitive }] = await Promise.all([import("./search.ts"), import("../secrets/scan.ts")]);
  const subjects = (await findSensitive(commits.map(({ subject }) => subject).join("\n"))).masked.split("\n");
  return [...code, ...commitTags(commits.map((commit, at) => ({ ...commit, subject: subjects[at] ?? "" })))];
}

/** A path that a user gave is taken from the current folder, else from the root. */
export function pathInRoot({ root, source }: OpenLayer, given: string): string | undefined {
  const paths = [resolve(given), resolve(root, given)].flatMap((path) => pathWithin(root, realPath(path)) || []);
  return paths.find((path) => source.missing([path]).length === 0) ?? paths[0];
}
