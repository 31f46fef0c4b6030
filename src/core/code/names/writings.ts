import type { FileChange, Past, PastCommit } from "../../host/past.ts";
import { groupBy } from "../../model/lists.ts";
import { type NameInFile, writtenOf } from "../../model/name.ts";
import { HOMES, roleFinder } from "../../model/roles.ts";
import { type FileSource, readOne } from "../../model/source.ts";
import { type Page, pageOf } from "./page.ts";
import { sameWording, tellsOfEnd, type Wording } from "./wording.ts";

/** One mention of a name, followed back through the versions of the memory files. */
export interface Trail {
  name: NameInFile;
  /** Where it stood, and in what words, at the point that has been reached. */
  file: string;
  wording: Wording;
  /** The commits that wrote or reworded it, newest first. */
  writings: PastCommit[];
}

/** The trails of names as they stand now. The text is unmasked, so none of it may be shown or stored. */
export function trailsOf(source: FileSource, names: NameInFile[]): Trail[] {
  return [...groupBy(names, ({ file }) => file)].flatMap(([file, own]) => {
    const content = readOne(source, file);
    const lines = "fault" in content ? [] : pageOf(content).bytes.split("\n");
    return own.map((name) => {
      const wording = { written: writtenOf(name), line: lines[name.line - 1] ?? "", offset: name.column - 1 };
      return { name, file, wording, writings: [] };
    });
  });
}

/**
 * A line that comes with the removal of its name mostly tells of that removal. An entry of a drawn tree can only say that
 * the file is there, so it was written first, as on a branch that was later squashed into one commit.
 */
export function saysItExists({ name, wording }: Trail): boolean {
  return name.form === "tree" && !tellsOfEnd(wording.line);
}

/** Text moves between files of these kinds. */
const DOCUMENT = /\.mdc?$|rules$/i;
const builtInRole = roleFinder(HOMES);
/** A commit that changes more memory files than this is not searched for the source of a line. */
const MOST_SOURCES = 200;
const FEW_SOURCES = 4;

/** Takes trails back across one change, and gives those that were there before it. */
export function followAcross(past: Past, trails: Trail[], changes: FileChange[]): Trail[] {
  const changed = new Map(changes.map((change) => [change.path, change]));
  const touched = trails.filter(({ file }) => changed.has(file));
  const own = [...new Set(touched.flatMap(({ file }) => changed.get(file) ?? []))];
  const pages = pagesOf(past, touched.length > 0 ? [...own, ...sourcesIn(changes)].map(({ before }) => before) : []);
  const sources = sourcesIn(changes);
  return trails.filter((trail) => {
    const change = changed.get(trail.file);
    return !change || moveTo(trail, [change], pages) || moveTo(trail, sources, pages);
  });
}

/**
 * Fills in the `writings` of trails, from a commit backward. It does what `git blame` would,
 * but for all files at once, and it keeps to a line that is rewrapped or moves to another file.
 * A trail is not followed past a wording that `isKnown`.
 */
export function findWritings(past: Past, trails: Trail[], head: string, isKnown?: IsKnown): void {
  const homes = homesOf(trails);
  // A line that was copied from another note is as old as the original.
  const copies = groupBy(trails, ({ name, wording }) => `${name.text}\n${wording.line}`);
  let [paths, commits] = [new Set(homes), trails.length > 0 ? past.log([head], { paths: homes }) : []];
  for (let open = trails; open.length > 0; ) {
    const files = [...new Set(open.map(({ file }) => file))];
    const starts = [...new Set(open.map(({ writings }) => writings.at(-1)?.parents[0] ?? head))];
    if (files.some((file) => !paths.has(file))) [paths, commits] = [new Set(files), past.log(starts, { paths: files })];
    const { ended, stopped } = followInFiles(past, open, commits, isKnown);
    // What no ordinary commit wrote was written while a merge was made.
    const rest = open.filter((trail) => !ended.has(trail) && !stopped.has(trail));
    if (rest.length > 0) followInFiles(past, rest, past.log(starts, { paths: files, onlyMerges: true }));
    // Where a line first shows in its file, it may have come from another one.
    const sources = new Map([...new Set(ended.values())].map((commit) => [commit, sourcesIn(commit.changes)]));
    const others = new Map(
      [...ended].map(([trail, commit]) => [
        trail,
        sources.get(commit)?.filter(({ path }) => path !== trail.file) ?? [],
      ]),
    );
    const pages = pagesOf(
      past,
      [...others.values()].flat().map(({ before }) => before),
    );
    open = [...others].flatMap(([trail, changes]) => (moveTo(trail, changes, pages) ? trail : []));
  }
  for (const same of copies.values()) {
    const writings = [...new Set(same.flatMap((copy) => copy.writings))];
    for (const copy of same) copy.writings = writings;
  }
}

/** The files whose history is asked for at once: those of the trails, and those that their lines most often came from. */
function homesOf(trails: Trail[]): string[] {
  return [...new Set([...trails.map(({ file }) => file), "AGENTS.md", "CLAUDE.md", ".cursorrules"])];
}

/** How many versions of memory files are held in memory at a time. */
const VERSIONS = 200;

/** A known wording is most often within this many. */
const RECENT_VERSIONS = 8;

type IsKnown = (trail: Trail) => boolean;

/** Follows each trail within its file, until it has `ended` at the commit in which it first shows there, or `stopped` at a known wording. */
function followInFiles(
  past: Past,
  trails: Trail[],
  commits: PastCommit[],
  isKnown?: IsKnown,
): { ended: Map<Trail, PastCommit>; stopped: Set<Trail> } {
  const open = groupBy(trails, ({ file }) => file);
  const ages = new Map(commits.map(({ hash }, age) => [hash, age]));
  // A line that came from another file is followed there only from the commit that moved it.
  const reached = new Map(trails.map((trail) => [trail, ages.get(trail.writings.at(-1)?.hash ?? "") ?? -1]));
  const edits = commits.flatMap((commit, age) =>
    commit.changes
      .filter(({ path }) => open.get(path)?.some((trail) => age > (reached.get(trail) ?? -1)))
      .map((change) => ({ commit, change, age })),
  );
  const ended = new Map<Trail, PastCommit>();
  const stopped = new Set<Trail>();
  /** The version in which each trail was last found. The next edit back nearly always leads to that one. */
  const foundIn = new Map<Trail, string | undefined>();
  for (let from = 0, to = isKnown ? RECENT_VERSIONS : VERSIONS; from < edits.length; from = to, to += VERSIONS) {
    const some = edits.slice(from, to).filter(({ change }) => open.get(change.path)?.length);
    const pages = pagesOf(
      past,
      some.flatMap(({ change }) => [change.before, change.after]),
    );
    for (const { commit, change, age } of some) {
      const isOpen = (trail: Trail): boolean => {
        const after = age > (reached.get(trail) ?? -1) ? pages(change.after) : undefined;
        // An edit on another branch may not have the line at all.
        const written =
          after && (foundIn.get(trail) === change.after ? trail.wording : sameWording(trail.wording, after));
        if (!written || trail.writings.some(({ hash }) => hash === commit.hash)) return true;
        const before = pages(change.before);
        const earlier = before && sameWording(written, before);
        if (earlier !== written) trail.writings.push(commit);
        foundIn.set(trail, change.before);
        if (earlier) trail.wording = earlier;
        else ended.set(trail, commit);
        if (earlier && earlier !== written && isKnown?.(trail)) stopped.add(trail);
        return earlier !== undefined && !stopped.has(trail);
      };
      open.set(change.path, open.get(change.path)?.filter(isOpen) ?? []);
    }
  }
  return { ended, stopped };
}

/** A line may come from another memory file, from a document that is gone, or from any one of a small commit. */
function sourcesIn(changes: FileChange[]): FileChange[] {
  const documents = changes.filter(({ path, before }) => before && DOCUMENT.test(path));
  const known = documents.filter(({ path }) => builtInRole(path));
  const likely =
    documents.length <= FEW_SOURCES ? documents : [...new Set([...known, ...documents.filter(({ after }) => !after)])];
  return likely.length > MOST_SOURCES ? [] : likely;
}

/** Moves the trail to the first of the files that had its wording before the change. */
function moveTo(trail: Trail, changes: FileChange[], pages: Pages): boolean {
  for (const { path, before } of changes) {
    const page = pages(before);
    const wording = page && sameWording(trail.wording, page);
    if (!wording) continue;
    Object.assign(trail, { file: path, wording });
    return true;
  }
  return false;
}

type Pages = (blob: string | undefined) => Page | undefined;

function pagesOf(past: Past, blobs: (string | undefined)[]): Pages {
  const contents = new Map(past.contents(blobs.filter((blob) => blob !== undefined)));
  const pages = new Map<string, Page>();
  return (blob = "") => {
    const content = contents.get(blob);
    if (content && !pages.has(blob)) pages.set(blob, pageOf(content));
    return pages.get(blob);
  };
}
