/** What every picture of the graph shares: the groups, stand-ins for missing ids, and the words on a node. */

import type { Altitude } from "../core/model/fact.ts";
import { printable } from "../core/model/terminal.ts";
import { clipped, oneLine } from "../core/model/words.ts";
import type { GraphEdge, GraphNode, GraphView } from "./model.ts";
import { type ShownState, shownState } from "./wording.ts";

export interface Box {
  /** Stands for the id, which may hold any character, wherever a format needs a plain name. */
  key: string;
  id: string;
  state: ShownState | "missing";
  /** Absent when the id names nothing. */
  node?: GraphNode;
}

export interface Band {
  name: Altitude | "other" | "missing";
  title: string;
  boxes: Box[];
}

export interface Arrow {
  from: Box;
  to: Box;
  type: GraphEdge["type"];
  broken: boolean;
}

export interface Diagram {
  /** Highest first. None is empty. */
  bands: Band[];
  arrows: Arrow[];
}

const bandTitles: [Band["name"], string][] = [
  ["vision", "Vision"],
  ["blueprint", "Blueprint"],
  ["design", "Design"],
  ["implementation", "Implementation"],
  ["other", "No altitude"],
  ["missing", "Named, but missing"],
];

/** For formats that have one theme. The text is always `ink`. */
export const palette = {
  ink: "#1c2330",
  band: "#f7f8fa",
  open: { fill: "#fff4d6", stroke: "#a66a00", dashed: false },
  closed: { fill: "#dff5e3", stroke: "#1f7a3d", dashed: false },
  live: { fill: "#e4edff", stroke: "#2f5fc4", dashed: false },
  dropped: { fill: "#eceef1", stroke: "#6b7380", dashed: true },
  superseded: { fill: "#eceef1", stroke: "#6b7380", dashed: true },
  archived: { fill: "#eceef1", stroke: "#6b7380", dashed: false },
  missing: { fill: "#ffe5e3", stroke: "#c4271c", dashed: true },
};

export function diagramOf({ nodes, edges }: GraphView): Diagram {
  const boxes = nodes.map((node, index): Box => ({ key: `n${index}`, id: node.id, state: shownState(node), node }));
  const byId = new Map(boxes.toReversed().map((box) => [box.id, box]));
  const boxFor = (id: string): Box => {
    const known = byId.get(id);
    if (known) return known;
    const box: Box = { key: `n${boxes.length}`, id, state: "missing" };
    boxes.push(box);
    byId.set(id, box);
    return box;
  };
  const arrows = edges.map(({ from, to, type, broken = false }) => ({
    from: boxFor(from),
    to: boxFor(to),
    type,
    broken,
  }));
  const bandOf = ({ node }: Box): Band["name"] => (node ? (node.altitude ?? "other") : "missing");
  const bands = bandTitles.map(([name, title]) => ({
    name,
    title,
    boxes: boxes.filter((box) => bandOf(box) === name),
  }));
  return { bands: bands.filter((band) => band.boxes.length > 0), arrows };
}

/** A line each for the id, the title and the state. State is spelled out, because colour alone is not enough. */
export function labelOf({ id, state, node }: Box): string[] {
  const title = node && node.title !== id ? clipped(oneLine(node.title), 60) : "";
  return [oneLine(id), title, node ? `${state} ${node.kind}` : state].filter(Boolean).map(printable);
}

/** Most arrows are `serves`, so those go without a word. */
export function captionOf({ type, broken }: Arrow): string | undefined {
  if (broken) return `${type} (broken)`;
  return type === "serves" ? undefined : type;
}
