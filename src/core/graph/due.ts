import {
  claimsOf,
  type Fact,
  isClosed,
  isCurrent,
  isDesign,
  isInForce,
  isOpenThread,
  isSuperseded,
  isVoid,
} from "../model/fact.ts";
import type { IndexLine } from "../model/layer.ts";
import { groupBy } from "../model/lists.ts";
import { type Log, readStamp } from "../model/log.ts";
import { type Position, within } from "../model/position.ts";
import type { Graph } from "./graph.ts";
import type { Link } from "./links.ts";
import { reach } from "./reach.ts";

// What the rules report and the review acts on, so that the two cannot disagree.

export interface OverArchived {
  fact: Fact;
  log: Log;
  at: Position;
  /** The number of logs after the one that declares it. */
  since: number;
}

export function overArchived(graph: Graph): OverArchived[] {
  const { logs, index } = graph.layer;
  return graph.archived.flatMap((fact) => {
    const { lastDeclaration: declared, lastDeclaredIn = -Infinity } = graph.usage(fact);
    const since = logs.length - 1 - lastDeclaredIn;
    if (!declared || since > graph.policy.archive_window || isSuperseded(fact) || !graph.isMain(fact)) return [];
    const onPurpose = index.findLast(({ id, reason }) => id === fact.id && /\bcompleted\b/i.test(reason));
    if (onPurpose && since >= logsSinceArchived(graph, fact, onPurpose)) return [];
    const log = logs[lastDeclaredIn] as Log;
    return [{ fact, log, since, at: within(log, declared) }];
  });
}

/** By the heading above it, else the index, else its last recorded use. */
function logsSinceArchived(graph: Graph, fact: Fact, { reason }: IndexLine): number {
  const dated = [...(fact.headings ?? []).toReversed(), reason, fact.footer?.lastUsed ?? ""].find((text) =>
    /\d{4}-\d\d-\d\d/.test(text),
  );
  return dated ? graph.logsAfter(readStamp(dated)) : 0;
}

export function stalledThreads(graph: Graph): { thread: Fact; age: number }[] {
  return graph.live.filter(isOpenThread).flatMap((thread) => {
    const age = graph.age(thread) ?? 0;
    return age > graph.policy.thread_stale_window ? [{ thread, age }] : [];
  });
}

export interface LoggedSupersession {
  old: Fact;
  by: Fact | undefined;
  at: Position;
  /** The log says more than that one replaces the other, so it may mean only a part. */
  isQualified: boolean;
  /** It is not qualified, both footers can take it, and it closes no cycle. */
  isSafe: boolean;
}

/** Supersessions that a log since the last review records, and that neither footer shows. */
export function unappliedSupersessions(graph: Graph): LoggedSupersession[] {
  const found = new Map<string, LoggedSupersession>();
  const planned = new Map<Fact, Fact[]>();
  const next = (fact: Fact): Fact[] => [...graph.successors(fact), ...(planned.get(fact) ?? [])];
  for (const log of graph.logsSince("last_review")) {
    for (const record of log.supersessions ?? []) {
      const old = graph.get(record.id);
      const by = record.by === undefined ? undefined : graph.get(record.by);
      if (!old || old === by || (record.by !== undefined && !by)) continue;
      const isShown = by ? graph.successors(old).includes(by) : isSuperseded(old);
      if (isShown) continue;
      const closesCycle = by !== undefined && reach([by], next).has(old);
      const isQualified = record.qualified === true;
      const isSafe =
        !isQualified && !closesCycle && [old, by ?? old].every(({ footer }) => footer && !footer.malformed);
      found.set(`${old.id} ${by?.id}`, { old, by, at: within(log, record), isQualified, isSafe });
      if (isSafe && by) planned.set(old, [...(planned.get(old) ?? []), by]);
    }
  }
  return [...found.values()];
}

export function isOpenWork(fact: Fact): boolean {
  return isOpenThread(fact) || (isDesign(fact) && isCurrent(fact));
}

/** Links from open work to something superseded or dropped. */
export function linksToVoid(graph: Graph): Link[] {
  return graph.links.filter(({ from, to }) => isVoid(to) && isOpenWork(from));
}

export interface Setting {
  fact: Fact;
  key: string;
  value: string;
  /** The key and the value as they are compared, which is never by their masks. */
  identity: { key: string; value: string };
  at: Position;
}

/** For each key that facts set to different values, all the claims on it. */
export function conflictingSettings(graph: Graph): Setting[][] {
  const settings = graph.present.filter(isInForce).flatMap((fact) =>
    claimsOf(fact, "sets").map((claim) => ({
      fact,
      key: claim.key.toLowerCase(),
      value: claim.value,
      identity: {
        key: claim.key.toLowerCase() + (claim.keyDigest ?? ""),
        value: claim.value.toLowerCase() + (claim.valueDigest ?? ""),
      },
      at: within(fact, claim),
    })),
  );
  return [...groupBy(settings, ({ identity }) => identity.key).values()].filter(
    (group) => new Set(group.map(({ identity }) => identity.value)).size > 1,
  );
}

/** A review would move it to the archive. */
export function isDue(graph: Graph, fact: Fact): boolean {
  return isSuperseded(fact) || graph.standing(fact).faded;
}

export function closedThreads(graph: Graph): Fact[] {
  return graph.present.filter((fact) => fact.place === "live" && isClosed(fact));
}

export function isReviewDue(graph: Graph): boolean {
  return graph.logsSince("last_review").length >= Math.max(1, graph.policy.review_every);
}

export function isInvariantCheckDue(graph: Graph): boolean {
  return graph.logsSince("last_invariant_check").length >= Math.max(1, graph.policy.verify_invariants_every);
}
