import type { Graph } from "../core/graph/graph.ts";
import { commandHash } from "../core/graph/ledger.ts";
import { onCode } from "../core/graph/passes.ts";
import { staleFields } from "../core/graph/stale.ts";
import { sameText } from "../core/model/copies.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, hasId, isSuperseded, verifyCommand } from "../core/model/fact.ts";
import { type Declaration, type Log, nextLogName } from "../core/model/log.ts";
import { withoutMasks } from "../core/model/masks.ts";
import type { Session } from "./commands/log.ts";
import type { Draft } from "./draft.ts";
import { refreshFooters, setFields } from "./footers.ts";
import { amendEdit, isRecord, logEdit, logText, type NewLog, recordSummary } from "./log-text.ts";
import { restoreFacts } from "./restore.ts";
import { type EarlierState, unlogged } from "./unlogged.ts";

/** The log is written after the facts, so that a run that was cut short can be repeated without leaving two. */
export async function logSession(
  draft: Draft,
  { summary = "", used = [], agent, amend }: Session,
  earlier: EarlierState,
  now: Date,
): Promise<string> {
  const { graph } = draft;
  const named = [...new Set(used.map((id) => draft.fact(id)))];
  for (const fact of named)
    if (!hasId(fact)) throw refusal(`The thread at ${fact.id} has no id, so a log cannot name it.`);
  const records = freshRecords(draft, earlier.head);
  const amended = amend ? logToAmend(graph, records, earlier.head) : undefined;
  const { created, closed, reopened, reworded, superseded } = unlogged(graph, earlier);
  // An interrupted run can leave a fact both live and archived, so the archive is asked, not the fact.
  const inArchive = (fact: Fact): boolean => graph.archived.some((copy) => copy.id === fact.id && sameText(copy, fact));
  const reactivated = named.filter((fact) => inArchive(fact) && !isSuperseded(fact));
  const listed = new Set([...created, ...closed, ...reopened, ...reworded, ...superseded, ...reactivated]);
  const inAmended = new Set(amended?.declarations.map(({ id }) => graph.get(id)));
  const name = amended?.name ?? nextLogName(graph.layer.logs, now);
  const idsOf = (facts: Fact[]): string[] => facts.map(({ id }) => id);

  const lacksOrigin = ({ place, footer }: Fact): boolean => place === "live" && !graph.logNamed(footer?.origin ?? "");
  await draft.apply(created.filter(lacksOrigin).flatMap((fact) => setFields(draft, fact, { origin: name })));
  await restoreFacts(draft, idsOf(reactivated));
  const references = {
    Referenced: idsOf(named.filter((fact) => !listed.has(fact) && !inAmended.has(fact))),
    Created: idsOf(created),
    Reactivated: idsOf(reactivated),
    Reopened: idsOf(reopened),
    Reworded: idsOf(reworded.filter((fact) => !created.includes(fact))),
    Superseded: superseded.flatMap(
      (old) => old.supersededBy?.map((by) => `${old.id} → ${withoutMasks(by)}`) ?? `${old.id} (invalidated)`,
    ),
    ...checkEntries(records.flatMap(({ declarations }) => declarations)),
    Closed: idsOf(closed),
  };
  const first = draft.writes.length;
  await draft.apply([
    ...(amended ? amendEdit(draft, amended, { summary, references }) : [logEdit({ name, summary, agent, references })]),
    ...records.map(({ file }) => ({ file, whole: null })),
  ]);
  // These writes go back to the end, since the log must reach the disk after the footers.
  const logWrites = draft.writes.splice(first);
  await correctTiers(draft, [...named, ...listed]);
  draft.writes.push(...logWrites);
  return name;
}

/** The logs that `verify --record` has written since any other, if they are uncommitted and nobody has added to them. */
function freshRecords(draft: Draft, head: Graph | undefined): Log[] {
  const logs = draft.graph.layer.logs.filter((log) => !draft.graph.misdated.includes(log));
  const isFresh = (log: Log): boolean =>
    isRecord(log) &&
    !head?.logNamed(log.name) &&
    draft.lines(log.file).join("\n") === logText({ ...log, references: checkEntries(log.declarations) });
  return logs.slice(logs.findLastIndex((log) => !isFresh(log)) + 1);
}

/** The last result of each item, as the entries of a log. */
function checkEntries(checks: Pick<Declaration, "id" | "label" | "command" | "code">[]): NewLog["references"] {
  const last = [...new Map(checks.map((check) => [check.id, check])).values()];
  return {
    Verified: last
      .filter(({ label }) => label === "verified")
      .map(({ id, command, code }) => `${id} (cmd ${command}, code ${code})`),
    Failed: last.filter(({ label }) => label === "failed").map(({ id }) => id),
  };
}

function logToAmend(graph: Graph, records: Log[], head: Graph | undefined): Log {
  const log = graph.layer.logs.findLast((other) => !records.includes(other) && !graph.misdated.includes(other));
  const otherwise = "Leave out --amend to write a new log.";
  if (!log) throw refusal(`There is no log to amend. ${otherwise}`);
  if (head?.logNamed(log.name)) throw refusal(`${log.file} is committed, so it stays as it is. ${otherwise}`);
  if (log.review) throw refusal(`${log.file} is a review's log. ${otherwise}`);
  return log;
}

/** Refreshes the footers whose tier the new log has made wrong, so that the commit gets no warning for it. */
async function correctTiers(draft: Draft, facts: Fact[]): Promise<void> {
  const current = [...new Set(facts.map(({ id }) => draft.fact(id)))];
  await refreshFooters(
    draft,
    current.filter((fact) => fact.place === "live" && staleFields(draft.graph, fact).tier),
  );
}

/** Logs the results of `verify:` commands, unless the last record of each already says the same. */
export async function logChecks(
  draft: Draft,
  checks: { id: string; passed: boolean }[],
  code: string,
  now: Date,
): Promise<string | undefined> {
  const graph = onCode(draft.graph, () => code);
  const entries = checks.map(({ id, passed }) => ({ fact: draft.fact(id), passed })).filter(({ fact }) => hasId(fact));
  if (entries.every(({ fact, passed }) => graph.verificationOf(fact) === (passed ? "verified" : "failed")))
    return undefined;
  const name = nextLogName(graph.layer.logs, now);
  const references = checkEntries(
    entries.map(({ fact, passed }) => ({
      id: fact.id,
      label: passed ? "verified" : "failed",
      command: commandHash(verifyCommand(fact) ?? ""),
      code,
    })),
  );
  const passes = entries.filter(({ passed }) => passed).length;
  const summary = recordSummary(passes, entries.length - passes);
  await draft.apply([logEdit({ name, summary, references })]);
  return name;
}

/** The log is written first, so that a restored fact is never without the use that keeps it live. */
export async function logRestoring(draft: Draft, facts: Fact[], now: Date): Promise<void> {
  const { graph } = draft;
  const newest = graph.newestLog;
  const ids = facts.map(({ id }) => id);
  const isLogged = ids.every((id) =>
    newest?.declarations.some((declaration) => declaration.id === id && declaration.label === "reactivated"),
  );
  if (!isLogged) {
    const log = {
      name: nextLogName(graph.layer.logs, now),
      summary: "Brought facts back from the archive.",
      references: { Reactivated: ids },
    };
    await draft.apply([logEdit(log)]);
  }
  await restoreFacts(draft, ids);
}
