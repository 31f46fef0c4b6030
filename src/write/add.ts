import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { isOpenGap } from "../core/model/fact.ts";
import { isCanonicalId } from "../core/model/id.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import { findSensitive } from "../core/secrets/scan.ts";
import type { NewFact } from "./commands/add.ts";
import type { Draft } from "./draft.ts";
import { editLayer, refuseSecrets } from "./edit.ts";
import { type FactText, readFactText } from "./fact-text.ts";
import { newFooter } from "./footers.ts";
import { HEADING_SEPARATOR, OPEN_THREADS, placementEdits } from "./place.ts";
import { freeId, slugOf } from "./prose.ts";
import type { EditResult } from "./result.ts";
import { requireTarget, requireUpward, servesClause } from "./serves-links.ts";
import { similarFacts } from "./similar.ts";

const SECTIONS: Record<NewFact["kind"], string> = {
  decision: "Key Decisions",
  invariant: "Architectural Invariants",
  convention: "Conventions",
  gap: OPEN_THREADS,
  thread: OPEN_THREADS,
};

export interface AddResult extends EditResult {
  id: string;
  /** Current facts that say nearly the same. */
  similar: { id: string; title: string }[];
}

/** Adds a fact in the right place, with a correct footer. */
export async function add(request: NewFact & WriteOptions): Promise<AddResult> {
  await refuseSecrets(request.text, request.verify, request.id, ...(request.serves ?? []), ...(request.claims ?? []));
  const text = readFactText({
    ...request,
    text: request.kind === "gap" ? request.text.replace(/^\s*\(blueprint\)/i, "") : request.text,
  });
  if (text.lead === "") throw refusal("The text is empty.");
  const { masked } = await findSensitive(request.text);
  const [opening = ""] = masked.trim().split(/\n\s*(?:[-*+]|\d+[.)])\s/, 1);
  return editLayer(request, "adds", async ({ draft, date }) => ({
    similar: similarFacts(draft.graph, opening).map(({ id, title }) => ({ id, title })),
    id: await addFact(draft, request, text, opening, date),
  }));
}

/** An id is made from the `masked` text, since it is permanent and is never masked itself. */
async function addFact(draft: Draft, request: NewFact, text: FactText, masked: string, date: string): Promise<string> {
  const { graph } = draft;
  const { kind } = request;
  const isTaken = (id: string): boolean => graph.get(id) !== undefined;
  const id = request.id ?? freeId(idFor(kind, masked), isTaken);
  if (!isCanonicalId(id) || id.length > 100) {
    throw refusal(
      `${id} cannot be an id. Use lower-case words joined by hyphens, at least two, such as ${idFor(kind, masked)}.`,
    );
  }
  if (isTaken(id))
    throw refusal(`The id ${id} is taken, at ${graph.get(id)?.file}:${graph.get(id)?.line}. Choose another.`);

  const given = [...new Set(request.serves)].map((target) => requireTarget(draft, target).id);
  const targets = given.length === 0 && kind === "gap" && graph.vision ? [graph.vision.id] : given;
  const isThread = kind === "gap" || kind === "thread";
  const block = [
    `- ${isThread ? "[ ] " : ""}${kind === "gap" ? "(blueprint) " : ""}${text.lead}${servesClause(targets)}`,
    ...text.details.map((line) => `  ${line}`),
    ...text.claims.map(({ source }) => `  - ${source}`),
    `  ${newFooter(id, date, kind === "invariant" ? "core" : "working")}`,
  ].join("\n");
  // A gap joins the open ones, wherever the project keeps them.
  const beside =
    kind === "gap"
      ? graph.live.findLast((fact) => fact.file === CONTINUITY && isOpenGap(fact))?.headings?.join(HEADING_SEPARATOR)
      : undefined;
  await draft.apply(
    placementEdits(draft, [
      { id, sections: [...(beside ? [beside] : []), SECTIONS[kind]], isThread, text: () => block },
    ]),
  );

  const added = draft.graph.get(id);
  if (!added)
    throw refusal(`${CONTINUITY} ends inside a code fence or a comment, which would hide the fact. Close it first.`);
  requireUpward(draft, added, targets, `A ${kind}`);
  return id;
}

const FILLER = /^(?:a|an|the|is|are|be|to|of|in|on|at|for|and|or|with|by|from|that|we|it|its|as|should|must|will)$/;

function idFor(kind: NewFact["kind"], text: string): string {
  const words = slugOf(text.replace(/^(?:\([^)]*\)\s*)+(?=\S)/, ""))
    .split("-")
    .filter((word) => !FILLER.test(word));
  const slug = words
    .slice(0, 4)
    .map((word) => word.slice(0, 16))
    .join("-");
  if (kind === "gap") return `bp-${slug || "gap"}`;
  return isCanonicalId(slug) ? slug : `${kind}-${slug || "1"}`;
}
