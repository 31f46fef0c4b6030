import type { Point, Position, Range } from "./position.ts";
import type { RecordRelation } from "./records.ts";

export type Altitude = "vision" | "blueprint" | "design" | "implementation";

export type State = "open" | "closed" | "live" | "superseded" | "archived";

export const TIERS = ["core", "active", "working", "archive-candidate", "archived", "superseded"] as const;
export type Tier = (typeof TIERS)[number];

export interface Footer extends Range {
  created?: string;
  lastUsed?: string;
  uses?: number;
  tier?: Tier;
  /** The log's name, without folder or extension. */
  origin?: string;
  /** Its other fields, for comparing copies. A masked value is followed by a digest of the real one. */
  stated?: Record<string, string>;
  malformed?: true;
}

/** An id as it is written somewhere. It may name nothing. */
export interface Mention extends Point {
  id: string;
}

export interface Target extends Mention {
  /** How sure it is that an unknown word was meant as an id. A known id is a link in any case. */
  meant: "certain" | "doubtful" | "no";
  /** It continues a list, so it counts only if the target before it did. */
  follows?: true;
  via?: true;
}

/** Text that no file may hold, or that some file must. */
export interface CodeClaim extends Point {
  kind: "forbid" | "require";
  pattern: string;
  regex: boolean;
  globs: string[];
}

export type Claim = Point &
  (
    | { kind: "verify"; command: string }
    | CodeClaim
    | { kind: "sets"; key: string; value: string; keyDigest?: string; valueDigest?: string }
    /** It was meant as a claim, but its key is `misspelt`, it stands inside a sentence, or the rest is not in form. */
    | { kind: "unclear"; word: "verify" | "forbid" | "require" | "sets"; misspelt?: string; isFlattened?: true }
  );

export type Gate = "drift" | "contradiction" | "invariants" | "stalled" | "vision" | "human";

/** A block with a footer, a checkbox item without one, or a decision record. */
export interface Fact extends Position {
  /** `file:line` for a thread that has no footer. */
  id: string;
  /** `beside` is the Vision, decision records and every other file that defines ids. */
  place: "live" | "archive" | "beside";
  kind: "vision" | "non-goal" | "gap" | "invariant" | "decision" | "record" | "thread" | "fact" | "note";
  /** What the footer belongs to. `shared` is a block that holds several, or a list inside a quote. See `doubtAbout` for the last four. */
  owner: "item" | "paragraph" | "heading" | "file" | "shared" | "list" | "table" | "html" | "unclear";
  endLine: number;
  /** For a fact inside a list item: the first line of the top-level item. */
  nestedIn?: number;
  /** The headings above it, outermost first. */
  headings?: string[];
  title: string;
  /** Its Markdown, without list marker, checkbox, footer and the facts inside it. */
  text: string;
  /** A digest of the values that are masked in `text`. Two texts are the same only if this is too. */
  maskDigest?: string;
  footer?: Footer;
  box?: Point & { mark: string };
  /** It has an unticked box that makes no thread: a nested one, or one that only looks like a box. */
  holdsOpenBox?: true;
  underInvariants?: true;
  gate?: Gate;
  dropped?: true;
  draft?: true;
  /** A decision record's status: its first word, in lower case. */
  status?: string;
  /** The number in a decision record's heading or file name, in lower case, such as `adr-0007`. */
  number?: string;
  serves?: Target[];
  /** The links of the heading above a gap. */
  inherits?: Target[];
  supersedes?: string[];
  supersededBy?: string[];
  /** The later records that changed a part of this one. */
  amendedBy?: string[];
  /** What a record with a file of its own says of others. It becomes the three fields above once all are read. */
  relations?: RecordRelation[];
  formalizes?: Mention[];
  /** Tags such as `(ADR-0007)`. */
  records?: Mention[];
  claims?: Claim[];
}

export function hasId(fact: Fact): boolean {
  return fact.footer !== undefined || fact.kind === "record";
}

/** What to call it in a message. */
export function nameOf(fact: Fact): string {
  return hasId(fact) ? fact.id : `"${fact.title}"`;
}

export function footerAt(fact: Fact): Position {
  const { line, column } = fact.footer?.start ?? fact;
  return { file: fact.file, line, column };
}

export function isTicked(mark: string): boolean {
  return mark === "x" || mark === "X";
}

export function isClosed(fact: Fact): boolean {
  return fact.box !== undefined && isTicked(fact.box.mark);
}

const RETIRED = ["superseded", "deprecated", "rejected", "withdrawn"];

/** No longer true. A retired decision record counts too. */
export function isSuperseded(fact: Fact): boolean {
  return (
    fact.footer?.tier === "superseded" ||
    fact.supersededBy !== undefined ||
    (fact.status !== undefined && RETIRED.includes(fact.status))
  );
}

/** Its links and claims have no effect. */
export function isVoid(fact: Fact): boolean {
  return isSuperseded(fact) || fact.dropped === true;
}

/** Trace and altitude rules look at it. */
export function isInForce(fact: Fact): boolean {
  return fact.place !== "archive" && !isVoid(fact);
}

/** In force, and not history. */
export function isCurrent(fact: Fact): boolean {
  return isInForce(fact) && !isClosed(fact);
}

export function isOpenThread(fact: Fact): boolean {
  return fact.place === "live" && fact.box !== undefined && isCurrent(fact);
}

export function isOpenGap(fact: Fact): boolean {
  return fact.kind === "gap" && isOpenThread(fact);
}

export function isOpenGate(fact: Fact): boolean {
  return fact.gate !== undefined && isOpenThread(fact);
}

export function isDeliveredGap(fact: Fact): boolean {
  return fact.kind === "gap" && isClosed(fact) && !isVoid(fact);
}

export function isDesign({ kind }: Fact): boolean {
  return kind === "decision" || kind === "invariant" || kind === "record";
}

/** It never decays. */
export function isPinned(fact: Fact): boolean {
  if (isSuperseded(fact)) return false;
  return fact.footer?.tier === "core" || fact.underInvariants === true || (fact.box !== undefined && !isClosed(fact));
}

export function stateOf(fact: Fact): State {
  if (isSuperseded(fact)) return "superseded";
  if (fact.place === "archive") return "archived";
  if (!fact.box) return "live";
  return isOpenThread(fact) ? "open" : "closed";
}

export function claimsOf<Kind extends Claim["kind"]>(fact: Fact, kind: Kind): (Claim & { kind: Kind })[] {
  return (fact.claims ?? []).filter((claim): claim is Claim & { kind: Kind } => claim.kind === kind);
}

export function isCodeClaim(claim: Claim): claim is CodeClaim {
  return claim.kind === "forbid" || claim.kind === "require";
}

/** Its acceptance command. Where it has several, all must pass. */
export function verifyCommand(fact: Fact): string | undefined {
  const commands = claimsOf(fact, "verify").map(({ command }) => command);
  return commands.length > 1 ? commands.map((command) => `(${command})`).join(" && ") : commands[0];
}
