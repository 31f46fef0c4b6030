import { type Stamps, stampsHold } from "../host/stamps.ts";
import type { NoteGlobs } from "../model/notes.ts";
import type { Role } from "../model/roles.ts";
import type { FileSource } from "../model/source.ts";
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
  const { roles, listedAt }: Listing = source.tracked
    ? { roles: await notesAmong(source.tracked(), source, globs) }
    : await notesOnDisk(place, source, globs);
  source.include(new Map(roles));
  return listedAt;
}

interface Listing {
  roles: [string, Role][];
  listedAt?: string;
}

async function notesOnDisk(place: Place, source: FileSource, globs: NoteGlobs): Promise<Listing> {
  const { root, repository, caches } = place;
  // The configuration is not masked, so its text stays out of the cache.
  const version = digestOf(JSON.stringify(globs));
  const [known] = caches.files.get<Listing & { stamps: Stamps }>("notes", version) ?? [];
  if (known && stampsHold(root, known.stamps)) return known;

  const { listProject } = await import("../host/project-files.ts");
  const { paths, stamps } = await listProject(root, repository);
  const listing = { roles: await notesAmong(paths, source, globs), listedAt: stamps && String(Date.now()) };
  if (stamps) caches.files.set("notes", version, [{ ...listing, stamps }, ""]);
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
