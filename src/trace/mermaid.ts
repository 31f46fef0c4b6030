import { type Arrow, type Band, captionOf, diagramOf, labelOf, palette } from "./diagram.ts";
import type { GraphView } from "./model.ts";

/** Altitudes are columns with the Vision on the left: dozens of siblings fit a page as a column, and not as a row. */
export function renderMermaid(view: GraphView): string {
  const { bands, arrows } = diagramOf(view);
  const states = new Set(bands.flatMap(({ boxes }) => boxes.map(({ state }) => state)));
  const broken = arrows.flatMap((arrow, index) => (arrow.broken ? index : []));
  const statements = [
    ...bands.flatMap(subgraph),
    ...arrows.map(link),
    ...[...states].map((state) => {
      const { fill, stroke, dashed } = palette[state];
      return `classDef ${state} fill:${fill},stroke:${stroke},color:${palette.ink}${dashed ? ",stroke-dasharray:4" : ""}`;
    }),
    ...(broken.length > 0 ? [`linkStyle ${broken.join(",")} stroke:${palette.missing.stroke},stroke-width:2px`] : []),
  ];
  return `${["flowchart RL", ...statements].join("\n  ")}\n`;
}

function subgraph({ name, title, boxes }: Band): string[] {
  return [
    `subgraph ${name}_band["${title}"]`,
    "  direction RL",
    ...boxes.map((box) => `  ${box.key}("${labelOf(box).map(escaped).join("<br>")}"):::${box.state}`),
    "end",
  ];
}

function link(arrow: Arrow): string {
  const caption = captionOf(arrow);
  const shaft = arrow.broken ? "-.-x" : caption ? "-.->" : "-->";
  return `${arrow.from.key} ${shaft}${caption ? `|"${caption}"|` : ""} ${arrow.to.key}`;
}

/**
 * Mermaid reads a quoted label as HTML and Markdown, and finds comments and directives even inside it. So every ASCII
 * mark becomes an entity code, but for a few that mean nothing in the middle of a line. Line breaks, maths, icon names
 * and its own stand-ins for entities are found after decoding, so those are split by an invisible word joiner.
 */
function escaped(text: string): string {
  return text
    .replace(/\\(?=n)|\$(?=\$)|:(?=fa-)|ﬂ(?=°)|¶(?=ß)/g, "$&\u2060")
    .replace(/[!-+:-@[-`{-~\u2060]|^-|(?<=^\d+)\./g, (mark) => `#${mark.charCodeAt(0)};`);
}
