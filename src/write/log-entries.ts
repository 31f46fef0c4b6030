import type { Graph } from "../core/graph/graph.ts";
import { commandHash } from "../core/graph/ledger.ts";
import { onCode } from "../core/graph/passes.ts";
import { staleFields } from "../core/graph/stale.ts";
import { sameText } from "../core/model/copies.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, hasId, isClosed, isSuperseded, verifyCommand } from "../core/model/fact.ts";
import { dateOf, nextLogName } from "../core/model/log.ts";
import { withoutMasks } from "../core/model/masks.ts";
import type { Session } from "./commands/log.ts";
import type { Draft } from "./draft.ts";
import { refreshFooters, setFields } from "./footers.ts";
import { logEdit } from "./log-text.ts";
import { restoreFacts } from "./restore.ts";

/** What has changed since the last commit and is in no log yet. Without git, only new facts can be told. */
function unlogged(graph: Graph, head: Graph | undefined): { created: Fact[]; closed: Fact[]; superseded: Fact[] } {
  const newLogs = graph.layer.logs.filter(({ name }) => head && !head.logNamed(name));
  const logged = new Set(
    newLogs.flatMap(({ declarations }) =>
      declarations.map(({ id, label }) => `${label.split(/\W/)[0]} ${graph.get(id)?.id}`),
    ),
  );
  const facts = graph.present.filter((fact) => hasId(fact) && graph.get(fact.id) === fact);
  const lastDate = dateOf(graph.newestLog?.name ?? "") ?? "";
  const isNew = (fact: Fact): boolean =>
    head
      ? !head.get(fact.id) && graph.usage(fact).firstCreated === undefined
      : graph.usage(fact).logs.length === 0 && (fact.footer?.created ?? "") >= lastDate;
  // A superseded fact may have gone to the archive already. Naming it there does not bring it back.
  const withArchive = head
    ? [...facts, ...graph.archived.filter((fact) => graph.get(fact.id) === fact && head.get(fact.id))]
    : facts;
  const became = (label: string, test: (fact: Fact) => boolean): Fact[] =>
    (label === "superseded" ? withArchive : facts).filter((fact) => {
      const before = head?.get(fact.id);
      return (
        test(fact) && !logged.has(`${label} ${fact.id}`) && (before ? !test(before) : head !== undefined || isNew(fact))
      );
    });
  return {
    created: facts.filter(isNew),
    closed: became("closed", isClosed),
    superseded: became("superseded", isSuperseded),
  };
}

/** The log is written last, so that a run that was cut short can be repeated without leaving two. */
export async function logSession(
  draft: Draft,
  { summary, used = [], agent }: Session,
  head: Graph | undefined,
  now: Date,
): Promise<string> {
  if (summary.trim() === "") throw refusal("The summary is empty.");
  const { graph } = draft;
  const named = [...new Set(used.map((id) => draft.fact(id)))];
  for (const fact of named)
    if (!hasId(fact)) throw refusal(`The thread at ${fact.id} has no id, so a log cannot name it.`);
  const { created, closed, superseded } = unlogged(graph, head);
  // An interrupted run can leave a fact both live and archived, so the archive is asked, not the fact.
  const inArchive = (fact: Fact): boolean => graph.archived.some((copy) => copy.id === fact.id && sameText(copy, fact));
  const reactivated = named.filter((fact) => inArchive(fact) && !isSuperseded(fact));
  const listed = new Set([...created, ...closed, ...superseded, ...reactivated]);
  const name = nextLogName(graph.layer.logs, now);
  const idsOf = (facts: Fact[]): string[] => facts.map(({ id }) => id);

  const lacksOrigin = ({ place, footer }: Fact): boolean => place === "live" && !graph.logNamed(footer?.origin ?? "");
  await draft.apply(created.filter(lacksOrigin).flatMap((fact) => setFields(draft, fact, { origin: name })));
  await restoreFacts(draft, idsOf(reactivated));
  const references = {
    Referenced: idsOf(named.filter((fact) => !listed.has(fact))),
    Created: idsOf(created),
    Reactivated: idsOf(reactivated),
    Superseded: superseded.flatMap(
      (old) => old.supersededBy?.map((by) => `${old.id} → ${withoutMasks(by)}`) ?? `${old.id} (invalidated)`,
    ),
    Closed: idsOf(closed),
  };
  await draft.apply([logEdit({ name, summary, agent, references })]);
  await correctTiers(draft, [...named, ...listed]);
  return name;
}

/** Refreshes the footers whose tier the new log has made wrong, so that the commit gets no warning for it. */
async function correctTiers(draft: Draft, facts: Fact[]): Promise<void> {
  // The log goes back to the end of the writes, since it must reach the disk last.
  const log = draft.writes.pop();
  const current = [...new Set(facts.map(({ id }) => draft.fact(id)))];
  await refreshFooters(
    draft,
    current.filter((fact) => fact.place === "live" && staleFields(draft.graph, fact).tier),
  );
  if (log) draft.writes.push(log);
}

/** Logs the results of `verify:` commands, unless the last record of each already says the same. */
export async function logChecks(
  draft: Draft,
  checks: { id: string; passed: boolean }[],
  code: string,
  summary: string,
  now: Date,
): Promise<string | undefined> {
  const graph = onCode(draft.graph, () => code);
  const entries = checks.map(({ id, passed }) => ({ fact: draft.fact(id), passed })).filter(({ fact }) => hasId(fact));
  if (entries.every(({ fact, passed }) => graph.verificationOf(fact) === (passed ? "verified" : "failed")))
    return undefined;
  const name = nextLogName(graph.layer.logs, now);
  const references = {
    Verified: entries
      .filter(({ passed }) => passed)
      .map(({ fact }) => `${fact.id} (cmd ${commandHash(verifyCommand(fact) ?? "")}, code ${code})`),
    Failed: entries.filter(({ passed }) => !passed).map(({ fact }) => fact.id),
  };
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
