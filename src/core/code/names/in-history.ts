import { posix } from "node:path";
import { type Past, pastOf } from "../../host/past.ts";
import { headFiles } from "../../host/repository.ts";
import { type Stamps, stampsOf } from "../../host/stamps.ts";
import type { OpenLayer } from "../../load/open-layer.ts";
import type { NameCheck, NameInFile } from "../../model/name.ts";
import { maskSubjects } from "../subjects.ts";
import { askHistory } from "./ask-history.ts";
import { type Cleared, clearedMentions, type Learned, recall, remember } from "./learned.ts";
import { unresolvedAmong } from "./paths.ts";
import { type Witnesses, witnessesOf } from "./witnesses.ts";
import { followAcross, type Trail, trailsOf } from "./writings.ts";

/** One check under way. */
interface Inquiry {
  layer: OpenLayer;
  past: Past;
  learned: Learned | undefined;
  witnesses: Witnesses;
  cleared: Cleared;
}

/** Proves names stale from the project's history. The answer holds while the `stamps` and the list of files do. */
export async function checkInHistory(
  layer: OpenLayer,
  names: NameInFile[],
): Promise<{ check: NameCheck; stamps?: Stamps }> {
  const { root, repository, source, caches } = layer;
  const since = Date.now();
  const past = pastOf(root);
  const cache = caches.files.beside("names");
  const learned = recall(cache);
  // A first run finds out here whether git works. A later one often has nothing to ask it.
  if (!repository || (!learned && !past.works())) return { check: withoutGit(layer, names) };

  const witnesses = witnessesOf(source, names, learned);
  const trails = trailsOf(source, unresolvedAmong(names, source.code.list([""]), witnesses.found));
  const cleared = clearedMentions(learned);
  const inquiry: Inquiry = { layer, past, learned, witnesses, cleared };
  const open = trails.filter((trail) => !cleared.has(trail));
  const suspects = suspectsAmong(inquiry, open);
  if (!suspects) return { check: past.works() ? { stale: [] } : withoutGit(layer, names) };
  const { check, proved } = await judge(inquiry, suspects);
  const found = witnesses.learned(check.stale);
  remember(cache, { cleared: cleared.inUse(), ...found, proved });

  // A symbol that is gone may come back in any file.
  const watched = found.absent ? witnesses.code() : new Set(witnesses.found.values());
  return { check, stamps: stampsOf(root, [...(open.length > 0 ? headFiles(repository) : []), ...watched], since) };
}

/**
 * The mentions that history has to judge: they are committed, and the source code lacks their name. Each is taken back to
 * its committed wording. Nothing if there is no commit to compare with.
 */
function suspectsAmong({ past, witnesses, cleared }: Inquiry, open: Trail[]): Trail[] | undefined {
  // A line that was only rewrapped since the last commit is often one that an earlier run has cleared.
  const committed = (trails: Trail[]): Trail[] | undefined => {
    const changes = trails.length > 0 ? past.uncommitted() : [];
    return changes && followAcross(past, trails, changes).filter((trail) => !cleared.has(trail));
  };
  const unwitnessed = (trails: Trail[]): Trail[] => {
    witnesses.search(
      trails.map(({ name }) => name),
      "source",
    );
    return trails.filter(({ name }) => name.kind === "path" || !witnesses.found.has(name.text));
  };

  // Where git has to be asked anyway, its answer spares most of the search.
  if (open.some(({ name }) => name.kind === "path" || cleared.names.has(name.text))) {
    const older = committed(open);
    return older && unwitnessed(older);
  }
  return committed(unwitnessed(open));
}

async function judge(
  { layer, past, learned, witnesses, cleared }: Inquiry,
  suspects: Trail[],
): Promise<{ check: NameCheck; proved?: Learned["proved"] }> {
  const head = suspects.length > 0 ? past.head() : undefined;
  if (!head) return { check: { stale: [] } };
  // Following a trail changes its wording.
  const committed = new Map(suspects.map((trail) => [trail, { ...trail }]));
  const answer = askHistory(layer, past, head.hash, suspects, learned?.proved, cleared);

  // Tests and settings are often most of a project. They keep a name alive too, which matters only where history has not cleared it.
  const isIncomplete = head.isShallow || past.isPartial();
  witnesses.search([...answer.stale, ...(isIncomplete ? answer.unproved.map(({ name }) => name) : [])], "rest");
  const isGone = ({ kind, text }: NameInFile): boolean => kind === "path" || !witnesses.found.has(text);
  const unproved = answer.unproved.filter(({ name }) => isGone(name));
  await maskSubjects(answer.stale.flatMap(({ removedBy }) => (typeof removedBy === "object" ? removedBy : [])));

  const isCutOff =
    head.isShallow && unproved.some(({ writings }) => writings.some(({ parents }) => parents.length === 0));
  const isPartial = past.isPartial() && suspects.some(({ name }) => isGone(name));
  const missingHistory = isPartial ? "partial" : isCutOff ? "shallow" : undefined;
  for (const trail of missingHistory ? [] : unproved)
    if (trail.writings.length > 0) cleared.add(committed.get(trail) ?? trail);
  return {
    check: { stale: answer.stale.filter(isGone), missingHistory },
    proved: isIncomplete ? undefined : answer.proved,
  };
}

/** All that can be said without git is that every path leads somewhere. */
function withoutGit({ source }: OpenLayer, names: NameInFile[]): NameCheck {
  const waysOf = ({ file, text }: NameInFile): string[] => [text, posix.join(posix.dirname(file), text)];
  const missing = new Set(source.missing(names.filter(({ kind }) => kind === "path").flatMap(waysOf)));
  const isOpen = (name: NameInFile): boolean =>
    name.form !== "link" && (name.kind !== "path" || waysOf(name).every((path) => missing.has(path)));
  return { stale: [], missingHistory: names.some(isOpen) ? "no-git" : undefined };
}
