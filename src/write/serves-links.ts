import { heightOf } from "../core/graph/altitudes.ts";
import { resolveTargets } from "../core/graph/links.ts";
import { reach } from "../core/graph/reach.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, isSuperseded, isVoid, type Target } from "../core/model/fact.ts";
import { findServes } from "../core/parse/serves.ts";
import type { Draft } from "./draft.ts";
import type { FactBlocks } from "./fact-blocks.ts";
import { removeLines, type Splice } from "./splice.ts";

export function servesClause(ids: string[]): string {
  return ids.length > 0 ? ` → serves: ${ids.join(", ")}` : "";
}

/** The links that a fact's own text makes, broken ones included. */
export function writtenLinks({ graph }: Draft, fact: Fact): Target[] {
  const { known, unknown } = resolveTargets(fact.serves ?? [], graph);
  return [...known.map(([target]) => target), ...unknown.map(({ target }) => target)];
}

/** Refuses what nothing may serve. */
export function requireTarget(draft: Draft, id: string): Fact {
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

/** Refuses a link that points down, or that closes a circle. `subject` names the fact in the message. */
export function requireUpward(draft: Draft, fact: Fact, ids: string[], subject: string): void {
  const { graph } = draft;
  for (const target of ids.map((id) => draft.fact(id))) {
    const height = heightOf(graph, target);
    if (height > 0 && height < heightOf(graph, fact))
      throw refusal(`${subject} cannot serve ${target.id}, which is below it. Links point up.`);
    if (reach([target], (from) => graph.linksFrom(from).map(({ to }) => to)).has(fact))
      throw refusal(`${subject} cannot serve ${target.id}, since the links would run in a circle.`);
  }
}

/** The arrow or parenthesis that leads into `serves`, and the markup around an id. */
const BEFORE_CLAUSE = /[\s>]{0,40}(?:→|->|=>|⇒|➜)?[\s>]{0,40}\(?[*_]{0,3}$/;
const BEFORE_ID = /[*_[`]{0,5}$/;
const AFTER_ID = /^`?(?:(?:\|[^[\]\n]*)?\]\]|\](?:\([^()]*\))?)?[*_]*/;

/** Puts `ids` in the fact's first `serves` clause, and removes its other clauses. Nothing if it has none. */
export function relinkEdits(draft: Draft, fact: Fact, { doc }: FactBlocks, ids: string[]): Splice[] {
  const { file } = fact;
  const { source } = doc;
  const linked = new Set(writtenLinks(draft, fact).map(({ line, column }) => doc.offset(line, column)));
  const clauses = findServes(source)
    .map(({ offset, targets }) => ({ offset, targets: targets.filter((target) => linked.has(target.offset)) }))
    .filter(({ targets }) => targets.length > 0);
  return clauses.flatMap(({ offset, targets }, at): Splice[] => {
    const [first, last] = [targets[0], targets.at(-1)] as [(typeof targets)[0], (typeof targets)[0]];
    let end = last.offset + last.id.length;
    end += AFTER_ID.exec(source.slice(end))?.[0].length ?? 0;
    if (last.via && source[end] === ")") end++;
    if (at === 0 && ids.length > 0) {
      const opening = BEFORE_ID.exec(source.slice(offset, first.offset))?.[0] ?? "";
      // Emphasis that opened before `serves` closes after the last id.
      const closing = /[*_]/.test(opening) ? "" : /[*_]*$/.exec(source.slice(last.offset, end))?.[0];
      return [
        { file, start: doc.point(first.offset - opening.length), end: doc.point(end), text: ids.join(", ") + closing },
      ];
    }
    const opening = BEFORE_CLAUSE.exec(source.slice(0, offset))?.[0] ?? "";
    if (opening.includes("(") && source[end] === ")") end++;
    const [start, stop] = [doc.point(offset - opening.length), doc.point(end)];
    const rest = doc.line(start.line).slice(0, start.column - 1) + doc.line(stop.line).slice(stop.column - 1);
    return /^\s*[-*+]\W*$/.test(rest)
      ? removeLines(file, draft.lines(file), [{ line: start.line, endLine: stop.line }])
      : [{ file, start, end: stop, text: "" }];
  });
}
