import { type CodeClaim, type Fact, isCodeClaim, isInForce } from "../model/fact.ts";
import type { Graph } from "./graph.ts";

/** A `forbid:` or `require:` claim, and the fact or line of a note that makes it. */
export interface Guard {
  fact: Fact;
  claim: CodeClaim;
}

/** All that makes claims which count: facts in force, and the bullets of notes. */
export function claimants(graph: Graph): Fact[] {
  const bullets = graph.layer.files.filter((file) => file.bullets).flatMap((file) => file.bullets ?? []);
  return [...graph.present.filter((fact) => fact.claims && isInForce(fact)), ...bullets];
}

export function guardsOf(graph: Graph): Guard[] {
  return claimants(graph).flatMap((fact) => (fact.claims ?? []).filter(isCodeClaim).map((claim) => ({ fact, claim })));
}

/** A claim's pattern as it is written, for a message. */
export function patternOf({ pattern, regex }: CodeClaim): string {
  return regex ? `/${pattern}/` : `\`${pattern}\``;
}
