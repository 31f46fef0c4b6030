import { type Fact, hasId, isVoid, type Target } from "../model/fact.ts";
import { GLUED } from "../model/id.ts";
import { groupBy } from "../model/lists.ts";
import { type Position, within } from "../model/position.ts";
import type { Ids } from "./ids.ts";

export interface Link {
  from: Fact;
  to: Fact;
  at: Position;
  via: boolean;
}

/** A word that was meant as an id, and names nothing. */
export interface Unknown {
  target: Target;
  certain: boolean;
}

export interface BrokenLink extends Unknown {
  from: Fact;
}

export interface Links {
  /** Every `serves` link that has effect, those from the archive included. */
  links: Link[];
  brokenLinks: BrokenLink[];
  linksFrom(fact: Fact): Link[];
  linksTo(fact: Fact): Link[];
  /** The decision records that name it, in any status. */
  recordsOf(fact: Fact): Fact[];
}

/** Sorts the words after `serves` into links, broken links and prose. */
export function resolveTargets(
  targets: Target[],
  ids: Ids,
  isCertain = false,
): { known: [Target, Fact][]; unknown: Unknown[] } {
  const known: [Target, Fact][] = [];
  const unknown: Unknown[] = [];
  let previousCounted = false;
  for (const target of targets) {
    const fact = ids.get(target.id) ?? ids.get(target.id.split(GLUED)[0] ?? "");
    previousCounted = (previousCounted || !target.follows) && (fact !== undefined || target.meant !== "no");
    if (!previousCounted) continue;
    if (fact) known.push([target, fact]);
    else
      unknown.push({
        target,
        certain: target.meant === "certain" || isCertain || ids.suggest(target.id) !== undefined,
      });
  }
  return { known, unknown };
}

export function indexLinks(facts: Fact[], ids: Ids): Links {
  const links: Link[] = [];
  const brokenLinks: BrokenLink[] = [];
  for (const from of facts) {
    if ((!from.serves && !from.inherits) || isVoid(from)) continue;
    // A copy left in the archive, or a quotation in a note, says nothing new.
    if (from.place !== "live" && !(hasId(from) && ids.isMain(from))) continue;
    // The archive's broken links are not reported, so they are not worth a search for a near miss.
    const isCertain = from.kind === "gap" || from.place === "archive";
    let { known, unknown } = resolveTargets(from.serves ?? [], ids, isCertain);
    if (known.length + unknown.length === 0 && from.inherits)
      ({ known, unknown } = resolveTargets(from.inherits, ids, isCertain));
    const seen = new Set<Fact>();
    for (const [target, to] of known) {
      if (!seen.has(to)) links.push({ from, to, at: within(from, target), via: target.via === true });
      seen.add(to);
    }
    if (from.place !== "archive") for (const link of unknown) brokenLinks.push({ ...link, from });
  }

  const outgoing = groupBy(links, ({ from }) => from);
  const incoming = groupBy(links, ({ to }) => to);
  const formalized = groupBy(
    facts.flatMap((record) => record.formalizes?.map(({ id }) => ({ record, fact: ids.get(id) })) ?? []),
    ({ fact }) => fact,
  );
  return {
    links,
    brokenLinks,
    linksFrom: (fact) => outgoing.get(fact) ?? [],
    linksTo: (fact) => incoming.get(fact) ?? [],
    recordsOf: (fact) => formalized.get(fact)?.map(({ record }) => record) ?? [],
  };
}
