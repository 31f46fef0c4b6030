import type { Cache } from "../load/host/cache.ts";
import type { Answer, Query } from "../model/code.ts";
import { readGlob } from "../model/globs.ts";
import { isMemoryPath } from "../model/layout.ts";
import type { FileSource } from "../model/source.ts";
import { digestOf } from "../model/words.ts";
import type { Asked, Known, Listed } from "./update.ts";

/** What the last search found, with the files as they then were. */
interface Snapshot {
  listing: string;
  answers: Record<string, Known>;
}

/**
 * Answers all queries in one pass over the code. It reads only the files that changed since the last search
 * with this cache, and those that a new query needs. When there are none, it costs one listing by git.
 */
export async function searchCode(source: FileSource, cache: Cache, queries: Query[]): Promise<Map<Query, Answer>> {
  const globs = [...new Set(queries.flatMap((query) => query.globs))].map(readGlob);
  const bases = globs.filter(({ negated }) => !negated).map(({ base }) => base);
  const within = [...new Set(bases)].filter((base) => !base.split("/").includes(".."));
  const files = new Map<string, Listed>();
  let listing = "";
  for (const [path, { version, isTracked }] of within.length > 0 ? source.code.list(within) : []) {
    if (isMemoryPath(path)) continue;
    const isMemory = source.files.has(path);
    const stamp = `${isTracked ? "" : "?"}${isMemory ? "!" : ""}${version ?? Math.random()}`;
    files.set(path, { isTracked, isMemory, stamp });
    listing += `${path}//${stamp}//`;
  }

  const [last] = cache.get<Snapshot>("search", "") ?? [];
  // Globs may come from the configuration, which is not masked, so their text stays out of the cache.
  const keys = queries.map(({ read, globs, ...query }) => JSON.stringify([query, globs.map(digestOf), read?.name]));
  const asked = new Map(
    queries.map((query, at): [string, Asked] => [keys[at] ?? "", { query, known: last?.answers[keys[at] ?? ""] }]),
  );
  let answers = last?.answers ?? {};
  if (last?.listing !== listing || [...asked.values()].some(({ known }) => !known || known.unread.length > 0)) {
    const { updateAnswers } = await import("./update.ts");
    answers = await updateAnswers(source.code, files, stampsIn(last?.listing ?? ""), asked);
    cache.set("search", "", [{ listing, answers }, ""]);
    cache.save();
  }
  return new Map(
    queries.map((query, at) => {
      const known = answers[keys[at] ?? ""] as Known;
      const idleGlobs = query.globs.filter((glob, place) => !known.witnesses[place] && !readGlob(glob).negated);
      return [query, { ...known, idleGlobs }];
    }),
  );
}

function stampsIn(listing: string): Map<string, string> {
  const cells = listing.split("//");
  const stamps = new Map<string, string>();
  for (let at = 1; at < cells.length; at += 2) stamps.set(cells[at - 1] as string, cells[at] as string);
  return stamps;
}
