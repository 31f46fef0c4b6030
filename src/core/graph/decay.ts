import {
  claimsOf,
  type Fact,
  isCodeClaim,
  isOpenGap,
  isOpenThread,
  isPinned,
  isSuperseded,
  isVoid,
  nameOf,
  type Tier,
} from "../model/fact.ts";
import { isId } from "../model/id.ts";
import type { Layer } from "../model/layer.ts";
import type { Ledger } from "./ledger.ts";
import type { Links } from "./links.ts";
import { reach } from "./reach.ts";

/** Where a live fact stands, by the logs alone. */
export interface Standing {
  age: number | undefined;
  /** The tier that its footer should have. Meaningless once it has faded. */
  tier: Tier | undefined;
  faded: boolean;
  /** What keeps it live however old it gets: an id, or its own claim. */
  heldBy?: string;
}

/** The one place that works out ages, tiers and holds, for the lint, the review, `status` and the writers. */
export function indexDecay({ facts, policy }: Layer, ledger: Ledger, links: Links): (fact: Fact) => Standing {
  const needed = reach(facts.filter(isOpenThread), (fact) => links.linksFrom(fact).map(({ to }) => to));

  const holderOf = (fact: Fact): string | undefined => {
    if (isVoid(fact)) return undefined;
    const holder =
      needed.get(fact) ??
      (fact.kind === "decision" ? links.linksFrom(fact).find(({ to }) => isOpenGap(to))?.to : undefined) ??
      (fact.box
        ? undefined
        : links
            .recordsOf(fact)
            .find((record) => record.status === "accepted" && !isSuperseded(record) && !record.amendedBy));
    if (holder) return nameOf(holder);
    const [claim] = [...(fact.claims ?? []).filter(isCodeClaim), ...claimsOf(fact, "sets")];
    return claim && `its ${claim.kind}: claim`;
  };

  const standingOf = (fact: Fact): Standing => {
    const age = ledger.age(fact);
    const { tier: stored, created, malformed } = fact.footer ?? {};
    if (isSuperseded(fact)) return { age, tier: "superseded", faded: false };
    // A fact that no log could name, or whose footer is in doubt, must not fade for that.
    if (isPinned(fact) || age === undefined || malformed || !isId(fact.id)) return { age, tier: stored, faded: false };
    const heldBy = holderOf(fact);
    const uses = ledger.usage(fact).logs.length;
    const isNew = created !== undefined && ledger.logsAfter({ date: created }) <= policy.working_window && uses <= 1;
    const tier = uses === 0 ? stored : isNew ? "working" : age <= policy.active_window ? "active" : "archive-candidate";
    return { age, tier, faded: age > policy.archive_window && !heldBy, heldBy };
  };

  const known = new Map<Fact, Standing>();
  return (fact) => {
    const standing = known.get(fact) ?? standingOf(fact);
    known.set(fact, standing);
    return standing;
  };
}
