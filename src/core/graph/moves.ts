import { disagreement } from "../model/copies.ts";
import { type Fact, hasId } from "../model/fact.ts";
import { groupBy } from "../model/lists.ts";
import type { Graph } from "./graph.ts";

export interface Moves {
  /** Each block to move, as its outermost fact followed by the facts inside it. */
  blocks: [Fact, ...Fact[]][];
  /** Facts that only a person can move, with the reason. */
  stuck: Map<Fact, string>;
}

/** Works out which of the facts can leave their file without taking along, or changing, any other. */
export function planMoves(graph: Graph, wanted: Fact[]): Moves {
  const moving = new Set(wanted);
  const moves: Moves = { blocks: [], stuck: new Map() };
  const itemOf = (fact: Fact): string => `${fact.file}:${fact.nestedIn ?? fact.line}`;
  const files = new Set(wanted.map(({ file }) => file));
  const near = graph.layer.facts.filter(({ file }) => files.has(file));
  const families = groupBy(near, itemOf);
  const ids = new Set(near.map(({ id }) => id));
  const copies = groupBy(
    [...graph.live, ...graph.archived].filter(({ id }) => ids.has(id)),
    ({ id }) => id,
  );

  for (const item of new Set(wanted.map(itemOf))) {
    const family = families.get(item) ?? [];
    const blocks: Moves["blocks"] = [];
    for (const fact of family) {
      if (!moving.has(fact) || blocks.at(-1)?.includes(fact)) continue;
      const inside = family.filter((other) => other !== fact && other.line >= fact.line && other.line <= fact.endLine);
      const obstacle =
        obstacleTo(fact, inside, moving) ??
        [fact, ...inside].map(({ id }) => disagreement(copies.get(id) ?? [])).find(Boolean) ??
        secretBeside(graph, fact);
      if (obstacle) moves.stuck.set(fact, obstacle);
      else blocks.push([fact, ...inside]);
    }
    // The one footer left in a top-level item would come to belong to all of that item.
    const left = family.filter((fact) => hasId(fact) && !blocks.some((block) => block.includes(fact)));
    const stranded = left.length === 1 && left[0]?.nestedIn !== undefined ? blocks.pop() : undefined;
    for (const fact of stranded ?? []) moves.stuck.set(fact, `it shares a list item with ${left[0]?.id}, which stays`);
    for (const block of blocks) moves.blocks.push(block);
  }
  return moves;
}

/** The blocks that may hold more than the one fact, or less than all of it. */
const IMMOVABLE: Partial<Record<Fact["owner"], string>> = {
  heading: "its footer belongs to a heading",
  shared: "it shares its block with other text",
  list: "its footer may be meant for other bullets too",
  table: "it is part of a table",
  html: "it is part of a block of HTML",
  unclear: "it is not clear which text its footer belongs to",
};

function obstacleTo(fact: Fact, inside: Fact[], moving: Set<Fact>): string | undefined {
  if (fact.owner === "paragraph" && fact.text === "") return "its footer belongs to no text";
  if (IMMOVABLE[fact.owner]) return IMMOVABLE[fact.owner];
  if (fact.place === "live" && [fact, ...inside].some(({ holdsOpenBox }) => holdsOpenBox))
    return "it holds an unticked box";
  const staying = inside.find((other) => !moving.has(other));
  return staying && `it holds ${staying.id}, which stays`;
}

/** The rest of a thread file goes along as a quotation, in which a secret might no longer be recognised. */
function secretBeside(graph: Graph, { file, line, endLine }: Fact): string | undefined {
  const { role, sensitive = [] } = graph.fileAt(file) ?? {};
  const isBeside = role === "thread" && sensitive.some((found) => found.line < line || found.line > endLine);
  return isBeside ? "its file holds a secret or personal data outside the thread" : undefined;
}

/**
 * When two branches archive one fact and git merges by union, its text is kept once and its footer twice. This gives each
 * such footer, which has no text of its own and stands right below another, with the first copy of its fact.
 */
export function strayFooters({ archived }: Graph): Map<Fact, Fact> {
  const onOneLine = archived.filter(
    ({ footer }) => footer && !footer.malformed && footer.start.line === footer.end.line,
  );
  const lines = new Set(onOneLine.map(({ file, footer }) => `${file}:${footer?.start.line}`));
  const isStray = ({ file, footer, owner }: Fact): boolean =>
    owner === "shared" && lines.has(`${file}:${(footer?.start.line ?? 0) - 1}`);
  return new Map(
    [...groupBy(onOneLine, ({ id }) => id).values()].flatMap(([first, ...others]) =>
      others.filter(isStray).map((stray) => [stray, first as Fact] as const),
    ),
  );
}
