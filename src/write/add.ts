import { heightOf } from "../core/graph/altitudes.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, isOpenGap, isSuperseded, isVoid } from "../core/model/fact.ts";
import { isCanonicalId } from "../core/model/id.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import { findSensitive } from "../core/secrets/scan.ts";
import type { NewFact } from "./commands/add.ts";
import type { Draft } from "./draft.ts";
import { edit, refuseSecrets } from "./edit.ts";
import { newFooter } from "./footers.ts";
import { HEADING_SEPARATOR, OPEN_THREADS, placementEdits } from "./place.ts";
import { asProse, codeSpan, freeId, slugOf } from "./prose.ts";
import type { EditResult } from "./result.ts";

const SECTIONS: Record<NewFact["kind"], string> = {
  decision: "Key Decisions",
  invariant: "Architectural Invariants",
  convention: "Conventions",
  gap: OPEN_THREADS,
  thread: OPEN_THREADS,
};

/** Adds a fact in the right place, with a correct footer. */
export async function add(request: NewFact & WriteOptions): Promise<EditResult & { id: string }> {
  await refuseSecrets(request.text, request.verify, request.id, ...(request.serves ?? []));
  const { masked } = await findSensitive(request.text);
  return edit(request, "adds", async ({ draft, date }) => ({ id: await addFact(draft, request, masked, date) }));
}

/** An id is made from the `masked` text, since it is permanent and is never masked itself. */
async function addFact(draft: Draft, request: NewFact, masked: string, date: string): Promise<string> {
  const { graph } = draft;
  const { kind, verify } = request;
  const text = asProse(kind === "gap" ? request.text.replace(/^\s*\(blueprint\)/i, "") : request.text);
  if (text === "") throw refusal("The text is empty.");
  if (verify !== undefined && !/^[^\n\r]*\S[^\n\r]*$/.test(verify))
    throw refusal("--verify takes a command on one line.");
  if (verify?.includes("<!--")) throw refusal("--verify cannot hold <!--, which other tools would read as a comment.");

  const isTaken = (id: string): boolean => graph.get(id) !== undefined;
  const id = request.id ?? freeId(idFor(kind, masked), isTaken);
  if (!isCanonicalId(id) || id.length > 100) {
    throw refusal(
      `${id} cannot be an id. Use lower-case words joined by hyphens, at least two, such as ${idFor(kind, masked)}.`,
    );
  }
  if (isTaken(id))
    throw refusal(`The id ${id} is taken, at ${graph.get(id)?.file}:${graph.get(id)?.line}. Choose another.`);

  const given = [...new Set(request.serves)].map((target) => requireTarget(draft, target));
  const targets = given.length === 0 && kind === "gap" && graph.vision ? [graph.vision] : given;
  const isThread = kind === "gap" || kind === "thread";
  const block = [
    `- ${isThread ? "[ ] " : ""}${kind === "gap" ? "(blueprint) " : ""}${text}${targets.length > 0 ? ` → serves: ${targets.map((target) => target.id).join(", ")}` : ""}`,
    ...(verify ? [`  - verify: ${codeSpan(verify.trim())}`] : []),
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
  const below = targets
    .map((target) => draft.fact(target.id))
    .find((target) => {
      const height = heightOf(draft.graph, target);
      return height > 0 && height < heightOf(draft.graph, added);
    });
  if (below) throw refusal(`A ${kind} cannot serve ${below.id}, which is below it. Links point up.`);
  return id;
}

function requireTarget(draft: Draft, id: string): Fact {
  const target = draft.fact(id);
  const heir = draft.graph.heirOf(target);
  if (isVoid(target))
    throw refusal(
      `${id} ${isSuperseded(target) ? "is superseded" : "was dropped"}.${heir ? ` Serve ${heir.id} instead.` : ""}`,
    );
  if (target.kind === "non-goal") throw refusal(`${id} is one of the Vision's non-goals, so nothing may serve it.`);
  if (!draft.graph.get(target.id)) throw refusal(`${id} has no id, so nothing can serve it.`);
  return target;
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
