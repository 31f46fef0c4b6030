import { type Fact, isSuperseded } from "../model/fact.ts";
import { groupBy } from "../model/lists.ts";
import type { Ids } from "./ids.ts";
import { cycles } from "./reach.ts";

export interface Succession {
  /** What replaces it, by either footer. */
  successors(fact: Fact): Fact[];
  predecessors(fact: Fact): Fact[];
  /** The end of its successor chain, if that is still true. */
  heirOf(fact: Fact): Fact | undefined;
  supersessionCycles: Fact[][];
}

export function indexSuccession(facts: Fact[], ids: Ids): Succession {
  const pairs: [Fact, Fact][] = [];
  for (const fact of facts) {
    if ((!fact.supersededBy && !fact.supersedes) || !ids.isMain(fact)) continue;
    for (const heir of fact.supersededBy?.flatMap((id) => ids.get(id) ?? []) ?? []) pairs.push([fact, heir]);
    for (const old of fact.supersedes?.flatMap((id) => ids.get(id) ?? []) ?? []) pairs.push([old, fact]);
  }
  const forward = groupBy(pairs, ([old]) => old);
  const backward = groupBy(pairs, ([, heir]) => heir);
  const successors = (fact: Fact): Fact[] =>
    forward.has(fact) ? [...new Set(forward.get(fact)?.map(([, heir]) => heir))] : [];

  const heirs = new Map<Fact, Fact | undefined>();
  const heirOf = (fact: Fact): Fact | undefined => {
    const chain = new Set<Fact>();
    let last: Fact | undefined = fact;
    while (last && isSuperseded(last) && !chain.has(last) && !heirs.has(last)) {
      chain.add(last);
      last = successors(last)[0];
    }
    const heir = last && isSuperseded(last) ? heirs.get(last) : last;
    for (const link of chain) heirs.set(link, heir);
    return heir === fact ? undefined : heir;
  };

  return {
    successors,
    predecessors: (fact) => [...new Set(backward.get(fact)?.map(([old]) => old))],
    heirOf,
    supersessionCycles: cycles([...forward.keys()], successors),
  };
}
