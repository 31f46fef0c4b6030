import type { Graph } from "../core/graph/graph.ts";
import { planMoves } from "../core/graph/moves.ts";
import { refusal } from "../core/model/errors.ts";
import type { Fact } from "../core/model/fact.ts";
import { roleOf } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import { firstLineOf } from "./carry.ts";
import type { Draft } from "./draft.ts";
import { type Edit, removeLines } from "./splice.ts";

export type Block = [Fact, ...Fact[]];

export function blocksOf(graph: Graph, facts: Fact[]): Block[] {
  const { blocks, stuck } = planMoves(graph, facts);
  for (const [{ id }, obstacle] of stuck)
    throw refusal(`${id} must be moved by hand: ${obstacle}. Nothing was written.`);
  return blocks;
}

export function removal(draft: Draft, facts: Fact[]): Edit[] {
  return [...groupBy(facts, ({ file }) => file)].flatMap(([file, own]): Edit[] =>
    roleOf(file) === "thread"
      ? [{ file, whole: null }]
      : removeLines(
          file,
          draft.lines(file),
          own.map((fact) => ({ ...fact, line: firstLineOf(draft, fact) })),
        ),
  );
}
