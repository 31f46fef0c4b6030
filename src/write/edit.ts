import { diskSource } from "../core/host/disk-source.ts";
import { isLogNameTaken, takeLogName } from "../core/host/log-names.ts";
import { changedMeanwhile, clearLeftovers, writeAll } from "../core/host/writes.ts";
import { addNotes } from "../core/load/notes.ts";
import { findPlace, findProject, type OpenLayer, openSource } from "../core/load/open-layer.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { publicFinding } from "../core/model/finding.ts";
import { nameOfLog, roleOf } from "../core/model/layout.ts";
import { nextLogName, timeOf } from "../core/model/log.ts";
import { NOTHING_OUTSIDE } from "../core/model/outside.ts";
import { normalized } from "../core/model/source.ts";
import { findSensitive } from "../core/secrets/scan.ts";
import { alreadyThere } from "../lint/already-there.ts";
import { selectRules } from "../lint/catalog.ts";
import { lintConfig } from "../lint/config.ts";
import { runRules } from "../lint/engine.ts";
import { requireNothingLost, requireSound } from "./check.ts";
import { Draft } from "./draft.ts";
import { gateDroppedGuards } from "./raise-gates.ts";
import type { EditResult } from "./result.ts";

export interface Editing {
  draft: Draft;
  layer: OpenLayer;
  now: Date;
  date: string;
}

/** The one path of every writer: lock, read, edit a copy, check the copy, write. */
export async function editLayer<Outcome extends object>(
  options: WriteOptions,
  kind: "moves" | "adds" | "repairs",
  work: (editing: Editing) => Promise<Outcome>,
): Promise<EditResult & Outcome> {
  // Notes can be repaired where there is no layer.
  const place = kind === "repairs" ? findProject(options) : findPlace(options);
  const { root, repository } = place;

  const run = async (): Promise<EditResult & Outcome> => {
    const layer = await openSource(place, diskSource(root, repository));
    const { source, graph } = layer;
    const config = await lintConfig(layer);
    // A repair may start from a conflict, and makes this check itself once that is settled.
    if (kind !== "repairs") requireSound(graph, kind);
    const draft = new Draft(layer);
    const now = freeMoment(layer, options.now ?? new Date());
    const date = now.toISOString().slice(0, 10);
    const outcome = { ...(await work({ draft, layer, now, date })), ...(await gateDroppedGuards(draft, date)) };
    const files = [...new Set(draft.writes.map(({ path }) => path))];
    if (files.length === 0)
      return { version: 1, applied: false, ...outcome, files, ...(options.dryRun && { diff: "" }), findings: [] };

    requireNothingLost(draft.original, draft.graph, draft.reworded);
    const rules = selectRules().filter(({ ages, judgesSuppressions }) => !ages && !judgesSuppressions);
    const missing = new Set(files.filter((path) => draft.stored(path) === null));
    const found = runRules({ graph: draft.graph, outside: { ...NOTHING_OUTSIDE, missing } }, config, rules);
    const old = alreadyThere(found, runRules({ graph, outside: NOTHING_OUTSIDE }, config, rules));
    // A new log sorts before a misdated one, so whoever writes it should hear of that.
    const misdated = new Set(
      draft.graph.layer.logs.length > graph.layer.logs.length ? graph.misdated.map(({ file }) => file) : [],
    );
    const findings = found.filter((finding) => !old.has(finding) || misdated.has(finding.file)).map(publicFinding);
    if (options.dryRun)
      return { version: 1, applied: false, ...outcome, files, diff: await diffOf(draft, files), findings };

    // Positions came from the file as it was listed, and its text was read later. A change in between would misplace edits.
    const disk = diskSource(root, repository);
    await addNotes(place, disk, config);
    const current = disk.files;
    for (const path of files)
      if (source.files.get(path) && source.files.get(path) !== current.get(path)) throw changedMeanwhile(path);
    const added = draft.writes.filter(({ path, before }) => before === null && roleOf(path) === "log");
    const yesterday = new Date(now.getTime() - 24 * 60 * 60 * 1000).toISOString().slice(0, 10);
    if (repository && !added.every(({ path }) => takeLogName(repository, nameOfLog(path), yesterday))) return run();
    writeAll(root, draft.writes);
    return { version: 1, applied: true, ...outcome, files, findings };
  };
  if (options.dryRun) return run();
  const { withLock } = await import("../core/host/lock.ts");
  return withLock(root, repository, () => {
    clearLeftovers(root);
    return run();
  });
}

/** The first moment from `now` on that gives a log a name which no worktree or branch of this clone has used. */
function freeMoment({ repository, graph }: OpenLayer, now: Date): Date {
  for (let moment = now; ; ) {
    const name = nextLogName(graph.layer.logs, moment);
    if (!repository || !isLogNameTaken(repository, name)) return moment;
    moment = new Date((timeOf(name) as Date).getTime() + 1000);
  }
}

async function diffOf(draft: Draft, files: string[]): Promise<string> {
  const { renderDiff } = await import("./diff.ts");
  const masked = async (text: string | null): Promise<string | null> =>
    text && (await findSensitive(normalized(text))).masked;
  let diff = "";
  for (const path of files) {
    const before = draft.writes.find((write) => write.path === path)?.before ?? null;
    diff += renderDiff(path, await masked(before), await masked(draft.stored(path)));
  }
  return diff;
}

/** Writers call this first, so that no other refusal can quote the secret. */
export async function refuseSecrets(...texts: (string | undefined)[]): Promise<void> {
  const [secret] = (await findSensitive(normalized(texts.join("\n")), { credentialsOnly: true })).found;
  if (secret)
    throw refusal(
      `The text holds ${secret.kind}, and memory is shared. Name the variable that has it instead. Nothing was written.`,
    );
}
