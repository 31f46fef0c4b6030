import { type Fact, hasId } from "../model/fact.ts";
import { normalId } from "../model/id.ts";
import { recordKey } from "../model/records.ts";
import { closest } from "../model/suggest.ts";

export interface Ids {
  /** The fact that an id means. Of several with one id, a live one comes first. */
  get(id: string): Fact | undefined;
  /** It is the fact that its id means, and not a second copy. A thread with no id is its own. */
  isMain(fact: Fact): boolean;
  /** The id that was probably meant. */
  suggest(id: string): string | undefined;
}

/** Each search looks at every id, so a layer full of unknown ones gets suggestions for the first few only. */
const MOST_SEARCHES = 200;

export function indexIds(facts: Fact[]): Ids {
  const byId = new Map<string, Fact>();
  const records = new Map<string, Fact>();
  for (const fact of facts) {
    const known = byId.get(fact.id);
    if (hasId(fact) && (!known || rank(fact) < rank(known))) byId.set(fact.id, fact);
    if (fact.kind === "record")
      for (const key of [fact.id, fact.number])
        if (key && !records.has(recordKey(key))) records.set(recordKey(key), fact);
  }
  const suggestions = new Map<string, string | undefined>();
  const get = (id: string): Fact | undefined =>
    byId.get(id) ?? (records.size > 0 ? records.get(recordKey(id)) : undefined);
  return {
    get,
    isMain: (fact) => (get(fact.id) ?? fact) === fact,
    suggest(id) {
      if (!suggestions.has(id) && suggestions.size < MOST_SEARCHES)
        suggestions.set(id, closest(normalId(id), byId.keys()));
      return suggestions.get(id);
    },
  };
}

function rank({ place, kind }: Fact): number {
  if (kind === "vision" || kind === "record") return 0;
  if (place === "live") return 1;
  return place === "archive" ? 3 : kind === "fact" ? 4 : 2;
}
