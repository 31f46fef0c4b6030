import type { Coverage, GapProgress } from "../trace/model.ts";

/** Something that only a person can settle. */
export interface Attention {
  kind: "gate" | "drift" | "contradiction" | "stalled" | "manual";
  id: string;
  message: string;
  file: string;
  line: number;
  /** A gate that `--apply` will raise. It has no line yet, so the place is that of the first item it is about. */
  planned?: true;
}

export interface ReviewResult {
  version: 1;
  applied: boolean;
  /** The newest log that it covers: once applied, its own. */
  through: string | null;
  attention: Attention[];
  gaps: GapProgress[];
  tierChanges: { id: string; from: string; to: string }[];
  superseded: { id: string; by: string | null }[];
  archived: { id: string; reason: "faded" | "superseded"; detail: string }[];
  reactivated: string[];
  held: { id: string; by: string }[];
  /** Ids of the gates that the review raises or extends. */
  gates: string[];
  /** Facts that fade within `review_every` logs, with the paths they name that commits since the last review touched. */
  fading: { id: string; inLogs: number; touched: string[] }[];
  coreCandidates: string[];
  /** The path of the smoke test, where there is one. */
  smokeTest: string | null;
  coverage: Coverage;
}
