import { type Arrow, type Band, type Box, captionOf, diagramOf, labelOf, palette } from "./diagram.ts";
import type { GraphView } from "./model.ts";

/** Altitudes are columns with the Vision on the left, as in the Mermaid diagram. */
export function renderDot(view: GraphView): string {
  const { bands, arrows } = diagramOf(view);
  const columns = new Map(bands.flatMap(({ boxes }, column) => boxes.map((box) => [box, column])));
  const rises = ({ from, to }: Arrow): boolean => Number(columns.get(to)) < Number(columns.get(from));
  const statements = [
    'graph [rankdir=RL, newrank=true, ranksep=0.9, nodesep=0.15, fontname="Helvetica"]',
    `node [shape=box, fontname="Helvetica", fontsize=11, fontcolor="${palette.ink}"]`,
    `edge [fontname="Helvetica", fontsize=10, color="${palette.archived.stroke}"]`,
    ...bands.flatMap(cluster),
    ...arrows.map((arrow) => edge(arrow, rises(arrow))),
    ...columnOrder(bands),
  ];
  return `${["digraph memory {", ...statements].join("\n  ")}\n}\n`;
}

function cluster({ name, title, boxes }: Band): string[] {
  return [
    `subgraph cluster_${name} {`,
    `  graph [label="${title}", rank=same, style="rounded,filled", color="${palette.band}"]`,
    ...boxes.map((box) => `  ${node(box)}`),
    "}",
  ];
}

function node(box: Box): string {
  const { fill, stroke, dashed } = palette[box.state];
  const style = `rounded,filled${dashed ? ",dashed" : ""}`;
  const label = labelOf(box).map(escaped).join("\\n");
  return `${box.key} [label="${label}", style="${style}", fillcolor="${fill}", color="${stroke}"]`;
}

function edge(arrow: Arrow, rises: boolean): string {
  const caption = captionOf(arrow);
  const { stroke } = palette.missing;
  const attributes = [
    caption && `xlabel="${caption}", style=dashed`,
    arrow.broken && `color="${stroke}", fontcolor="${stroke}", arrowhead=tee`,
    // Any other link would pull its column out of order.
    !rises && "constraint=false",
  ].filter(Boolean);
  return `${arrow.from.key} -> ${arrow.to.key}${attributes.length > 0 ? ` [${attributes.join(", ")}]` : ""}`;
}

/** Unseen edges keep the altitudes in order where no link joins them. */
function columnOrder(bands: Band[]): string[] {
  const keys = bands.map(({ boxes }) => boxes[0]?.key).reverse();
  return keys.length < 2 ? [] : [`${keys.join(" -> ")} [style=invis]`];
}

/** Graphviz expands backslash sequences such as `\N`, and HTML entities, in any label. */
function escaped(text: string): string {
  return text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
