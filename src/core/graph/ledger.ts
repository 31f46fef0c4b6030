import { type Fact, verifyCommand } from "../model/fact.ts";
import { type Layer, stateEntry } from "../model/layer.ts";
import { countLeading } from "../model/lists.ts";
import { type Declaration, dateOf, futureLogs, type Log, readStamp, type Stamp, sortKey } from "../model/log.ts";
import type { Ids } from "./ids.ts";
import { unlisted } from "./reviewed.ts";

/** What the logs say about one fact. Logs are given by their index in `layer.logs`. */
export interface Usage {
  /** Oldest first. */
  logs: number[];
  lastDeclaration?: Declaration;
  lastDeclaredIn?: number;
  firstCreated?: number;
  /** The newest `Verified` or `Failed` entry. */
  lastCheck?: Declaration;
}

export type Verification = "none" | "unverified" | "failed" | "verified";

export interface Ledger {
  /** Logs with a mistyped date in the future. Their uses count, but nothing takes its date from them. */
  misdated: Log[];
  /** The last log that is not misdated. */
  newestLog: Log | undefined;
  usage(fact: Fact): Usage;
  /** The number of logs after the last one that used it. Unknown for a fact with no use, origin or date. */
  age(fact: Fact): number | undefined;
  logsAfter(stamp: Stamp): number;
  /** The logs that are newer than a stamp. For a review, also the older ones that arrived after it. */
  logsSince(key: "last_review" | "last_invariant_check"): Log[];
  logNamed(name: string): Log | undefined;
  verificationOf(fact: Fact): Verification;
}

const UNUSED: Usage = { logs: [] };

/** One pass over the logs. */
function usagesIn(logs: Log[], ids: Ids): Map<Fact | undefined, Usage> {
  const usages = new Map<Fact | undefined, Usage>();
  const use = (id: string, log: number): Usage | undefined => {
    const fact = ids.get(id);
    if (!fact) return undefined;
    let usage = usages.get(fact);
    if (!usage) {
      usage = { logs: [] };
      usages.set(fact, usage);
    }
    if (usage.logs[usage.logs.length - 1] !== log) usage.logs.push(log);
    return usage;
  };
  logs.forEach(({ mentions, declarations }, log) => {
    for (const id of mentions) use(id, log);
    for (const declaration of declarations) {
      const usage = use(declaration.id, log);
      if (!usage) continue;
      const { label } = declaration;
      usage.lastDeclaration = declaration;
      usage.lastDeclaredIn = log;
      if (label.startsWith("created")) usage.firstCreated ??= log;
      else if (label === "verified" || label === "failed") usage.lastCheck = declaration;
    }
  });
  return usages;
}

export function indexLedger(layer: Layer, ids: Ids): Ledger {
  const { logs } = layer;
  let usages: Map<Fact | undefined, Usage> | undefined;
  const usage = (fact: Fact): Usage => {
    usages ??= usagesIn(logs, ids);
    return usages.get(ids.get(fact.id)) ?? UNUSED;
  };
  const undated = countLeading(logs, ({ name }) => !dateOf(name));
  const logsAfter = ({ through, date }: Stamp): number => {
    // This is asked about each fact, so it spares most calls of `sortKey`.
    const last = through && sortKey(through);
    if (last) return logs.length - countLeading(logs, ({ name }, at) => (at < undated ? sortKey(name) : name) <= last);
    return logs.length - (date ? countLeading(logs, ({ name }, at) => at < undated || name.slice(0, 10) <= date) : 0);
  };
  const logNamed = (name: string): Log | undefined => {
    const log = logs[logs.length - 1 - logsAfter({ through: name })];
    return log?.name === name ? log : undefined;
  };

  let lateLogs: Log[] | undefined;
  const misdated = futureLogs(logs, layer.readAt);
  const trusted = logs.length - misdated.length;

  return {
    misdated,
    newestLog: logs[trusted - 1],
    usage,
    logsAfter,
    logNamed,
    logsSince(key) {
      const stamp = readStamp(stateEntry(layer, key)?.value ?? "");
      const first = logs.length - logsAfter(stamp);
      const newer = logs.slice(first, trusted);
      if (key !== "last_review") return newer;
      lateLogs ??=
        logNamed(stamp.through ?? "")?.logsRead === undefined
          ? logs.slice(0, first).filter(({ isLate }) => isLate)
          : unlisted(logs.slice(0, first));
      return [...lateLogs, ...newer];
    },
    age(fact) {
      const last = usage(fact).logs.at(-1);
      if (last !== undefined) return logs.length - 1 - last;
      const { origin, created } = fact.footer ?? {};
      if (origin && logNamed(origin)) return logsAfter({ through: origin });
      return created ? logsAfter({ date: created }) : undefined;
    },
    verificationOf(fact) {
      const command = verifyCommand(fact);
      const check = usage(fact).lastCheck;
      if (command === undefined) return "none";
      if (check?.label === "failed") return "failed";
      return check?.command === commandHash(command) ? "verified" : "unverified";
    },
  };
}

/** Ties a `Verified` entry to the command that passed. */
export function commandHash(command: string): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(command).digest("hex").slice(0, 8);
}
