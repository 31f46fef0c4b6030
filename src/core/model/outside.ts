import type { Claim, Target } from "./fact.ts";
import type { Position } from "./position.ts";
import type { Match } from "./source.ts";

/** A source comment or a commit trailer that says what it serves. */
export interface Tag extends Position {
  targets: Target[];
  commit?: { hash: string; subject: string };
}

/** What rules need from beyond the layer's files. It is gathered first, so that they stay pure. */
export interface Outside {
  /** Targets of relative links that do not exist. */
  missing: Set<string>;
  /** What each `forbid:` claim matches, or why its pattern is no good. */
  bans: Map<Claim, Match[] | { fault: string }>;
  tags: Tag[];
}

export const NOTHING_OUTSIDE: Outside = { missing: new Set(), bans: new Map(), tags: [] };
