/** The words of a trace, which the terminal and the page share. */

import type { State } from "../core/model/fact.ts";
import type { Relation } from "./walk.ts";

/** What stands before an item, by the direction in which it was reached. */
export const VERBS: Record<"up" | "down", Partial<Record<Relation, string>>> = {
  up: {
    serves: "serves",
    uses: "uses",
    implements: "implements",
    "formalized-by": "recorded in",
    "superseded-by": "superseded by",
    "named-by": "named by",
  },
  down: { "superseded-by": "it replaces", "formalized-by": "it records" },
};

/** How many of the logs that use an item are named. The rest are counted. */
export const NEWEST_LOGS = 3;

export type ShownState = State | "dropped";

/** A dropped gap is ticked like a delivered one, and must not read like one. */
export function shownState({ state, dropped }: { state: State; dropped?: true }): ShownState {
  return dropped ? "dropped" : state;
}
