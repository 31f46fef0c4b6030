import { type Stamps, stampsHold } from "../host/stamps.ts";
import type { NoteGlobs } from "../model/notes.ts";
import type { Role } from "../model/roles.ts";
import type { FileSource } from "../model/source.ts";
import { textOf } from "./files.ts";
import type { Place } from "./open-layer.ts";

/** Finds the notes and records of the project, and adds them to the source's files. */
export async function addNotes(place: Place, source: FileSource, { notes, records }: NoteGlobs): Promise<void> {
  const globs = { notes, records };
  source.include(
    source.tracked ? await notesAmong(source.tracked(), source, globs) : await notesOnDisk(place, source, globs),
  );
}

async function notesOnDisk(place: Place, source: FileSource, globs: NoteGlobs): Promise<Map<string, Role>> {
  const { root, repository, caches } = place;
  const version = JSON.stringify(globs);
  const [known] = caches.files.get<{ roles: [string, Role][]; stamps: Stamps }>("notes", version) ?? [];
  if (known && stampsHold(root, known.stamps)) return new Map(known.roles);

  const { listProject } = await import("../host/project-files.ts");
  const { paths, stamps } = await listProject(root, repository);
  const roles = await notesAmong(paths, source, globs);
  if (stamps) caches.files.set("notes", version, [{ roles: [...roles], stamps }, ""]);
  return roles;
}

async function notesAmong(paths: string[], source: FileSource, globs: NoteGlobs): Promise<Map<string, Role>> {
  const { findNotes, isRecordPointer } = await import("../model/notes.ts");
  const pointers = new Map<string, string>();
  for (const [path, content] of source.read(paths.filter(isRecordPointer))) {
    const text = textOf(content);
    if (typeof text === "string") pointers.set(path, text);
  }
  return findNotes(paths, globs, pointers);
}
