import type { FileChange, Past, PastCommit } from "../../host/past.ts";
import type { StaleName } from "../../model/name.ts";
import { canDefine, LARGEST_CODE, readerOf } from "./definitions.ts";
import { rewritten } from "./paths.ts";
import type { Proof } from "./proof.ts";

/** A commit, or a change that is none yet, for which `states` are what `git diff` compares. */
export type Event = PastCommit | { states: string[]; changes: FileChange[] };

interface Fate {
  was: string;
  event?: Event;
  movedTo?: string;
}

/** How many times a file or a definition is followed to another place. */
const MOST_MOVES = 8;

/** Says what became of names that are proved stale. `events` are newest first. */
export function withFates(
  past: Past,
  proofs: Proof[],
  events: Event[],
  exists: (path: string) => boolean,
): StaleName[] {
  const ofPaths = fatesOfPaths(
    past,
    proofs.flatMap(({ isPath, paths }) => (isPath ? paths : [])),
    events,
    exists,
  );
  const ofDefinitions = fatesOfDefinitions(
    past,
    proofs.filter(({ isPath }) => !isPath),
    events,
  );
  return proofs.map(({ name, paths, isPath }) => {
    const [first = ""] = paths;
    const { was, event, movedTo: to } = (isPath ? ofPaths.get(first) : ofDefinitions.get(name.text)) ?? { was: first };
    const movedTo = paths.length === 1 ? to : undefined;
    const removedBy =
      event &&
      ("hash" in event
        ? { hash: event.hash.slice(0, 7), date: event.date.slice(0, 10), subject: event.subject }
        : ("change" as const));
    return { ...name, was, removedBy, movedTo, replacement: movedTo && rewritten(name, was, movedTo) };
  });
}

function fatesOfPaths(
  past: Past,
  paths: string[],
  events: Event[],
  exists: (path: string) => boolean,
): Map<string, Fate> {
  /** For each file or folder, the newest event that took files from it, and those files. */
  const losses = new Map<string, { event: Event; files: string[] }>();
  for (const event of paths.length > 0 ? events : []) {
    for (const { path, after } of event.changes) {
      if (after) continue;
      for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
        const loss = losses.get(path.slice(0, end)) ?? { event, files: [] };
        losses.set(path.slice(0, end), loss);
        if (loss.event === event) loss.files.push(path);
      }
    }
  }

  const fates = new Map(paths.map((was): [string, Fate] => [was, { was, event: losses.get(was)?.event }]));
  const renames = new Map<Event, Map<string, string>>();
  let open = [...fates.values()].map((fate) => ({ fate, path: fate.was }));
  for (let move = 0; move < MOST_MOVES && open.length > 0; move++) {
    const unasked = [...new Set(open.flatMap(({ path }) => losses.get(path)?.event ?? []))].filter(
      (event) => !renames.has(event),
    );
    const commits = unasked.filter((event) => "hash" in event);
    const found = past.renamesIn(commits.map(({ hash }) => hash));
    for (const [at, commit] of commits.entries()) renames.set(commit, found[at] ?? new Map());
    for (const event of unasked) if ("states" in event) renames.set(event, past.renamesBetween(event.states));

    open = open.flatMap(({ fate, path }) => {
      const loss = losses.get(path);
      const next = loss && destinationOf(path, loss.files, renames.get(loss.event) ?? new Map());
      if (next && exists(next)) fate.movedTo = next;
      return next && !fate.movedTo ? [{ fate, path: next }] : [];
    });
  }
  return fates;
}

/** Where git says that a file went, or a folder if most of its files went to one place under their own names. */
function destinationOf(path: string, files: string[], renames: Map<string, string>): string | undefined {
  const places = files.flatMap((file) => {
    const [to, rest] = [renames.get(file), file.slice(path.length)];
    return to?.endsWith(rest) ? [to.slice(0, to.length - rest.length)] : [];
  });
  return new Set(places).size === 1 && places.length * 2 > files.length ? places[0] : undefined;
}

/** The newest event before which one of the known files defined the name. If it only moved the name, the search goes on. */
function fatesOfDefinitions(past: Past, proofs: Proof[], events: Event[]): Map<string, Fate> {
  const fates = new Map<string, Fate>();
  if (proofs.length === 0) return fates;
  const reader = readerOf(proofs.map(({ name }) => name));
  const edits = new Map<string, (FileChange & { event: Event; age: number })[]>();
  const editsOf = (paths: string[]) => paths.flatMap((path) => edits.get(path) ?? []);
  const gather = (paths: string[]): void => {
    const added = new Set(paths.filter((path) => !edits.has(path)));
    for (const path of added) edits.set(path, []);
    for (const [age, event] of events.entries())
      for (const change of event.changes)
        if (added.has(change.path)) edits.get(change.path)?.push({ ...change, event, age });
  };
  const defined = new Map<string | undefined, string[]>();
  const read = (blobs: [blob: string | undefined, path: string][]): void => {
    const paths = new Map(
      blobs.filter((pair): pair is [string, string] => pair[0] !== undefined && !defined.has(pair[0])),
    );
    for (const [blob, content] of past.contents(paths.keys(), LARGEST_CODE))
      defined.set(blob, reader.defined(paths.get(blob) ?? "", content));
  };

  let open = new Map(proofs.map(({ name, paths }) => [name.text, paths]));
  for (let move = 0; move < MOST_MOVES && open.size > 0; move++) {
    const files = [...new Set([...open.values()].flat())];
    gather(files);
    read(editsOf(files).map(({ before, path }) => [before, path]));
    const lasts = [...open].flatMap(([name, paths]) => {
      const [last] = editsOf(paths)
        .filter(({ before }) => defined.get(before)?.includes(name))
        .sort((a, b) => a.age - b.age);
      if (last) fates.set(name, { was: last.path, event: last.event });
      return last && "hash" in last.event ? [{ name, event: last.event, paths }] : [];
    });
    const codeOf = ({ changes }: Event): FileChange[] => changes.filter(({ path }) => canDefine(path));
    read([...new Set(lasts.map(({ event }) => event))].flatMap(codeOf).map(({ after, path }) => [after, path]));
    open = new Map();
    for (const { name, event, paths } of lasts) {
      const others = event.changes.filter(
        ({ path, after }) => defined.get(after)?.includes(name) && !paths.includes(path),
      );
      if (others.length > 0) open.set(name, [...paths, ...others.map(({ path }) => path)]);
    }
  }
  return fates;
}
