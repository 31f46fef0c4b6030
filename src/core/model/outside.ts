import type { Answer } from "./code.ts";
import type { CodeClaim, Fact, Target } from "./fact.ts";
import type { StaleName } from "./name.ts";
import type { Position } from "./position.ts";

/** A source comment or a commit trailer that says what it serves. */
export interface Tag extends Position {
  targets: Target[];
  commit?: { hash: string; subject: string };
}

/** An invariant, or a fact or bullet with claims, that guards less after a change than before it. */
export interface DroppedGuard {
  /** As it was. */
  fact: Fact;
  /** Where it is now, or the top of the file that it has left. */
  at: Position;
  /** A sentence that says what happened to it. */
  what: string;
}

/** What rules need from beyond the layer's files. It is gathered first, so that they stay pure. */
export interface Outside {
  /** Targets of relative links that do not exist. */
  missing: Set<string>;
  /** What the code says to each `forbid:` and `require:` claim. */
  claims: Map<CodeClaim, Answer>;
  /** The globs under `code` in the configuration that match no file. */
  idleCodeGlobs: string[];
  tags: Tag[];
  /** The ids of the Design items that those tags keep from fading. */
  held?: Map<string, string>;
  /** The names that the code has left behind. */
  stale: StaleName[];
  /** The whole history was searched for them, and not just one change or part of a clone. */
  hasHistory?: boolean;
}

export const NOTHING_OUTSIDE: Outside = {
  missing: new Set(),
  claims: new Map(),
  idleCodeGlobs: [],
  tags: [],
  stale: [],
};
