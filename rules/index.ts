import altitudeInversion from "./altitude/altitude-inversion.ts";
import closedGapOpenWork from "./altitude/closed-gap-open-work.ts";
import conflictingClaims from "./altitude/conflicting-claims.ts";
import deadClaim from "./altitude/dead-claim.ts";
import droppedGuard from "./altitude/dropped-guard.ts";
import forbiddenCode from "./altitude/forbidden-code.ts";
import openContradiction from "./altitude/open-contradiction.ts";
import requiredCode from "./altitude/required-code.ts";
import servesNonGoal from "./altitude/serves-non-goal.ts";
import traceCycle from "./altitude/trace-cycle.ts";
import unverifiedGap from "./altitude/unverified-gap.ts";
import archiveIndex from "./decay/archive-index.ts";
import both from "./decay/both.ts";
import closedThreadBloat from "./decay/closed-thread-bloat.ts";
import continuityBloat from "./decay/continuity-bloat.ts";
import invariantCheckDue from "./decay/invariant-check-due.ts";
import overArchived from "./decay/over-archived.ts";
import overdue from "./decay/overdue.ts";
import reviewOverdue from "./decay/review-overdue.ts";
import staleMetadata from "./decay/stale-metadata.ts";
import threadStale from "./decay/thread-stale.ts";
import adrMismatch from "./drift/adr-mismatch.ts";
import brokenLink from "./drift/broken-link.ts";
import brokenOrigin from "./drift/broken-origin.ts";
import brokenTrace from "./drift/broken-trace.ts";
import deletedFact from "./drift/deleted-fact.ts";
import lostFact from "./drift/lost-fact.ts";
import orphanGap from "./drift/orphan-gap.ts";
import rewrittenLog from "./drift/rewritten-log.ts";
import staleReference from "./drift/stale-reference.ts";
import suspectLink from "./drift/suspect-link.ts";
import undeclaredReference from "./drift/undeclared-reference.ts";
import unknownReference from "./drift/unknown-reference.ts";
import untracedChange from "./drift/untraced-change.ts";
import untracedDesign from "./drift/untraced-design.ts";
import conflictMarker from "./format/conflict-marker.ts";
import dateOnlySession from "./format/date-only-session.ts";
import duplicateId from "./format/duplicate-id.ts";
import duplicateStateKey from "./format/duplicate-state-key.ts";
import idFormat from "./format/id-format.ts";
import malformedFooter from "./format/malformed-footer.ts";
import malformedPolicy from "./format/malformed-policy.ts";
import personalData from "./format/personal-data.ts";
import secretMaterial from "./format/secret-material.ts";
import threadFile from "./format/thread-file.ts";
import unknownCheckbox from "./format/unknown-checkbox.ts";
import unreadableFile from "./format/unreadable-file.ts";
import unusedSuppression from "./format/unused-suppression.ts";
import versionManifest from "./format/version-manifest.ts";
import type { Rule } from "./rule.ts";
import dangling from "./supersession/dangling.ts";
import oneSidedSupersession from "./supersession/one-sided-supersession.ts";
import servesSuperseded from "./supersession/serves-superseded.ts";
import supersessionCycle from "./supersession/supersession-cycle.ts";

/** `unused-suppression` comes last, since it needs the results of the others. */
export const families: Record<string, Rule[]> = {
  drift: [
    brokenTrace,
    orphanGap,
    untracedDesign,
    untracedChange,
    unknownReference,
    brokenOrigin,
    brokenLink,
    staleReference,
    adrMismatch,
    undeclaredReference,
    suspectLink,
    deletedFact,
    lostFact,
    rewrittenLog,
  ],
  decay: [
    both,
    overArchived,
    overdue,
    staleMetadata,
    threadStale,
    reviewOverdue,
    invariantCheckDue,
    continuityBloat,
    closedThreadBloat,
    archiveIndex,
  ],
  supersession: [dangling, supersessionCycle, oneSidedSupersession, servesSuperseded],
  altitude: [
    altitudeInversion,
    traceCycle,
    servesNonGoal,
    forbiddenCode,
    requiredCode,
    deadClaim,
    droppedGuard,
    conflictingClaims,
    closedGapOpenWork,
    openContradiction,
    unverifiedGap,
  ],
  format: [
    unreadableFile,
    conflictMarker,
    malformedFooter,
    malformedPolicy,
    duplicateId,
    duplicateStateKey,
    threadFile,
    versionManifest,
    secretMaterial,
    personalData,
    idFormat,
    unknownCheckbox,
    dateOnlySession,
    unusedSuppression,
  ],
};

export const rules: Rule[] = Object.values(families).flat();
