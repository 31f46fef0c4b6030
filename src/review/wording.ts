/** What the review says of each move and each gap, the same in Markdown and on the page. */

import type { GapProgress } from "../trace/model.ts";
import type { ReviewResult } from "./model.ts";

export const SUPERSESSION_REASON = "a log or the other footer says so";
export const REACTIVATION_REASON = "a recent log declares it";

const TIER_REASONS: Record<string, string> = {
  working: "it is new",
  active: "it was used within `active_window`",
  "archive-candidate": "it was not used within `active_window`",
  superseded: "it has a successor",
};

export function tierReason(tier: string): string {
  return TIER_REASONS[tier] ?? "the logs say so";
}

export function archiveReason({ reason, detail }: ReviewResult["archived"][number]): string {
  return `${reason}${reason === "faded" ? "," : ""} ${detail}`;
}

/** The only archived gaps that the review lists are those that were delivered. */
export function gapState({ state }: GapProgress): string {
  return state === "archived" ? "closed, archived" : state;
}
