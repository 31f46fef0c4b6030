import { type Stamps, stampsHold } from "../host/stamps.ts";
import type { ProjectPaths } from "../model/code.ts";
import type { NoteGlobs } from "../model/notes.ts";
import type { Role } from "../model/roles.ts";
import type { Disk, FileSource } from "../model/source.ts";
import { digestOf } from "../model/words.ts";
import { textOf } from "./files.ts";
import type { Place } from "./open-layer.ts";

/**
 * Finds the notes and records of the project, and adds them to the source's files.
 * For the working tree it gives a key that changes when any file comes or goes, if there is a safe one.
 */
export async function addNotes(
  place: Place,
  source: FileSource,
  { notes, records }: NoteGlobs,
): Promise<string | undefined> {
  const globs = { notes, records };
  const { disk } = source;
  if (!disk) {
    const paths = source.tracked?.().filter((path) => source.roleOf(path) !== "log") ?? [];
    source.include(new Map(await notesAmong(paths, source, globs)));
    return undefined;
  }
  const { roles, few, listedAt, stamps } = await listDisk(place, source, disk, globs);
  source.include(new Map(roles));
  disk.seen.push(stamps);
  if (few) disk.usePaths(few);
  return listedAt && disk.logsVersion !== undefined ? `${listedAt} ${disk.logsVersion}` : undefined;
}

interface Listing {
  roles: [string, Role][];
  few?: ProjectPaths;
  listedAt?: string;
  stamps?: Stamps;
}

/** One listing serves notes, names and claims. It outlasts a new log and any edit, however the editor saves. */
async function listDisk(place: Place, source: FileSource, disk: Disk, globs: NoteGlobs): Promise<Listing> {
  const { root, repository, caches } = place;
  // The configuration is not masked, so its text stays out of the cache.
  const version = [digestOf(JSON.stringify(globs)), process.env.GIT_INDEX_FILE, ...disk.entries].join("//");
  const [known] = caches.files.get<Listing>("listing", version) ?? [];
  if (known?.stamps && stampsHold(root, known.stamps)) return known;

  const { listProject } = await import("../host/project-files.ts");
  const { paths, few, stamps } = await listProject(root, repository, disk);
  const listing = {
    roles: await notesAmong(paths, source, globs),
    few,
    stamps,
    listedAt: stamps && String(Date.now()),
  };
  if (stamps) caches.files.set("listing", version, [listing, ""]);
  return listing;
}

async function notesAmong(paths: string[], source: FileSource, globs: NoteGlobs): Promise<Listing["roles"]> {
  const { findNotes, isRecordPointer } = await import("../model/notes.ts");
  const pointers = new Map<string, string>();
  for (const [path, content] of source.read(paths.filter(isRecordPointer))) {
    const text = textOf(content);
    if (typeof text === "string") pointers.set(path, text);
  }
  return [...findNotes(paths, globs, pointers)];
}
