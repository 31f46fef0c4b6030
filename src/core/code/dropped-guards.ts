import type { Config } from "../config/config.ts";
import type { Graph } from "../graph/graph.ts";
import { type Guard, guardsOf, patternOf } from "../graph/guards.ts";
import { type CodeClaim, type Fact, hasId, isInForce, isSuperseded, nameOf } from "../model/fact.ts";
import { globMatcher, readGlob } from "../model/globs.ts";
import { CONFIG, isMemoryPath } from "../model/layout.ts";
import { groupBy } from "../model/lists.ts";
import type { DroppedGuard } from "../model/outside.ts";
import { topOf, within } from "../model/position.ts";
import type { FileSource } from "../model/source.ts";
import { listed, oneLine } from "../model/words.ts";
import { holdsRequired } from "./required-text.ts";

/**
 * The invariants and the `forbid:` and `require:` claims that held `before`, and hold less or not at all `after`.
 * A claim that only moved to another fact or note is kept. `source` is the later state. One fact gives one result.
 */
export function droppedGuards(before: Graph, after: Graph, source: FileSource): DroppedGuard[] {
  const losses = new Map<Fact, string[]>();
  const kept = new Set(after.present.filter(isInvariant).map(({ text }) => oneLine(text)));
  for (const old of before.present.filter(isInvariant)) {
    const now = hasId(old) ? after.get(old.id) : undefined;
    if (!(now && isInvariant(now)) && !kept.has(oneLine(old.text))) losses.set(old, []);
  }
  const demoted = new Set(losses.keys());

  const guards = guardsOf(after).filter((guard) => !isSwitchedOff(after, guard));
  const unchanged = new Set(guards.map(({ claim }) => keyOf(claim)));
  let files: string[] | undefined;
  for (const guard of guardsOf(before)) {
    if (unchanged.has(keyOf(guard.claim)) || isSwitchedOff(before, guard)) continue;
    const heirs = guards.map(({ claim }) => claim).filter((claim) => isAsStrict(claim, guard.claim));
    if (heirs.length > 0) files ??= [...source.code.list([""]).keys()].filter((path) => !isMemoryPath(path));
    const loss = lossOf(guard.claim, heirs, files ?? []);
    if (loss) losses.set(guard.fact, [...(losses.get(guard.fact) ?? []), loss]);
  }

  const bullets = groupBy(guardsOf(after), ({ fact }) => `${fact.file} ${fact.title}`);
  return [...losses].map(([old, claims]) => {
    const now = hasId(old) ? after.get(old.id) : bullets.get(`${old.file} ${old.title}`)?.[0]?.fact;
    const subject = demoted.has(old) ? `The invariant ${nameOf(old)}` : nameOf(old);
    const fate = fateOf(old, now) ?? (demoted.has(old) ? "is now an ordinary fact" : "was weakened");
    return {
      fact: old,
      at: now ? within(now, now) : topOf(old.file),
      what: `${subject} ${fate}${claims.length > 0 ? `: ${listed(claims)}` : ""}.`,
    };
  });
}

/** The rule that reports a broken claim of each kind. */
const RULES = { forbid: "forbidden-code", require: "required-code" } as const;

/** From the weakest to the strongest. Both rules are errors unless the configuration says otherwise. */
const LEVELS = ["off", "info", "warning", "error"];

/** The rules that held claims `before`, and that the configuration has since turned down or off. Each gives one result. */
export function loweredRules(before: Graph, oldLevels: Config["rules"], levels: Config["rules"]): DroppedGuard[] {
  return [...groupBy(guardsOf(before), ({ claim }) => claim.kind)].flatMap(([kind, guards]) => {
    const [was = "error", is = "error"] = [oldLevels?.[RULES[kind]], levels?.[RULES[kind]]];
    if (!guards[0] || LEVELS.indexOf(is) >= LEVELS.indexOf(was)) return [];
    const fate = is === "off" ? "checked" : `reported as ${was}s`;
    const claims = listed(
      guards.map(({ claim }) => `${kind}: ${patternOf(claim)}`),
      3,
    );
    const what = `${RULES[kind]} was set to "${is}", so these are no longer ${fate}: ${claims}.`;
    return { fact: guards[0].fact, at: topOf(CONFIG), what };
  });
}

function isInvariant(fact: Fact): boolean {
  return fact.kind === "invariant" && fact.place === "live" && isInForce(fact);
}

function keyOf({ kind, pattern, regex, globs }: CodeClaim): string {
  return JSON.stringify([kind, pattern, regex, globs]);
}

function fateOf(old: Fact, now: Fact | undefined): string | undefined {
  if (!now) return hasId(old) ? "was removed" : undefined;
  if (isSuperseded(now)) return "was superseded";
  if (now.place === "archive") return "was archived";
  return now.dropped && "was dropped";
}

/** A suppression comment on the fact silences every finding of its claim. */
function isSwitchedOff(graph: Graph, { fact, claim }: Guard): boolean {
  const rule = RULES[claim.kind];
  return (graph.fileAt(fact.file)?.suppressions ?? []).some(
    ({ rules, lines: [first, last] = [0, Infinity] }) =>
      rules.includes(rule) && first <= claim.line && fact.line <= last,
  );
}

/** As far as the patterns go. A shorter text forbids more, a longer one requires more, and `a|b` forbids all that `a` does. */
function isAsStrict(claim: CodeClaim, old: CodeClaim): boolean {
  if (claim.kind !== old.kind) return false;
  const [wide, narrow] = claim.kind === "forbid" ? [claim, old] : [old, claim];
  if (!wide.regex && !narrow.regex)
    return claim.kind === "forbid" ? old.pattern.includes(claim.pattern) : holdsRequired(claim.pattern, old.pattern);
  const [wider, narrower] = [wide, narrow].map(({ pattern, regex }) =>
    regex ? pattern : pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  return `|${wider}|`.includes(`|${narrower}|`);
}

/** What the claims that stand in for an old one leave out. A glob that follows a renamed folder leaves out nothing. */
function lossOf(old: CodeClaim, heirs: CodeClaim[], files: string[]): string | undefined {
  const name = `${old.kind}: ${patternOf(old)}`;
  if (heirs.length === 0) return `${name} is no longer checked`;
  const wasCovered = globMatcher(old.globs);
  const covered = files.filter((file) => wasCovered(file));
  const matchers = heirs.map(({ globs }) => globMatcher(globs));
  if (old.kind === "require") {
    // More files in which the text may stand make a weaker claim.
    const isWider = (covers: (file: string) => boolean): boolean =>
      covered.length > 0 &&
      covered.every((file) => covers(file)) &&
      files.some((file) => covers(file) && !wasCovered(file));
    return matchers.every(isWider) ? `${name} may now be met anywhere in ${listed(heirs[0]?.globs ?? [])}` : undefined;
  }
  const isLost = (file: string): boolean => wasCovered(file) && !matchers.some((covers) => covers(file));
  const lost = covered.filter(isLost);
  if (lost.length > 0) return `${name} no longer covers ${listed(lost, 2)}`;

  // Files that are yet to be written count too: those under an old glob that is still in use, or under a new `!`.
  const inUse = old.globs.map(readGlob).filter(({ negated, matches }) => !negated && covered.some(matches));
  const exceptions = heirs.flatMap(({ globs }) => globs.map(readGlob)).filter(({ negated }) => negated);
  const narrowed = [...inUse, ...exceptions].find(({ written }) => isLost(exampleOf(written)));
  return narrowed && `${name} no longer covers all of ${narrowed.written.replace(/^!/, "")}`;
}

/** A path that the glob matches. */
function exampleOf(glob: string): string {
  return glob
    .replace(/^!?(?:\.?\/)?/, "")
    .replace(/\{([^,{}]*),[^{}]*\}/g, "$1")
    .replaceAll("**", "any/any")
    .replace(/[*?]/g, "x");
}
