/** The pieces that the page's sections are made of. */

import { clipped } from "../../core/model/words.ts";
import type { Diagram } from "../diagram.ts";
import type { Coverage, GraphNode } from "../model.ts";
import { type Content, html, type Markup } from "./markup.ts";

export interface Section {
  anchor: string;
  title: string;
  count?: number;
  body: Content;
}

export interface Mentions {
  /** An id, as a link to its card where it has one. */
  name(id: string): Markup;
  /** The same, with its title underneath. */
  item(id: string): Markup;
  nodes: GraphNode[];
}

export function mentionsOf({ bands }: Diagram): Mentions {
  const boxes = bands.flatMap((band) => band.boxes);
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const name = (id: string): Markup => {
    const key = byId.get(id)?.key;
    return key ? html`<a class="name" href="#${key}">${id}</a>` : html`<span class="name">${id}</span>`;
  };
  const item = (id: string): Markup => {
    const title = byId.get(id)?.node?.title ?? id;
    return html`${name(id)}${title !== id && html`<small>${clipped(title, 140)}</small>`}`;
  };
  return { name, item, nodes: boxes.flatMap(({ node }) => node ?? []) };
}

export function table(headings: string[], rows: Content[][]): Markup {
  const row = (cells: Content[]): Markup =>
    html`<tr>${cells.map((cell, at) => html`<td data-heading="${headings[at]}"><div>${cell}</div></td>`)}</tr>\n`;
  return html`<table class="rows">
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody>
</table>`;
}

export function empty(text: string): Markup {
  return html`<p class="empty">${text}</p>`;
}

export function bar(count: number, of: number): Markup {
  return html`<progress value="${count}" max="${Math.max(of, 1)}" aria-label="${count} of ${of}"></progress>`;
}

const coverageLabels: [keyof Coverage, string][] = [
  ["gapsTraced", "gaps reach the Vision"],
  ["gapsWithDesign", "gaps have a design"],
  ["gapsWithImplementation", "gaps have work"],
  ["gapsVerified", "gaps are verified"],
  ["designsTraced", "designs are traced"],
];

export function coverageTiles(coverage: Coverage): Markup {
  const tiles = coverageLabels.map(([key, label]) => {
    const { count, of } = coverage[key];
    return of > 0 && html`<li><b>${count}<small>/${of}</small></b> ${label}${bar(count, of)}</li>`;
  });
  return html`<ul class="coverage">${tiles}</ul>`;
}
