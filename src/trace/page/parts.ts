/** The pieces that the page's sections are made of. */

import { clipped } from "../../core/model/words.ts";
import type { Coverage } from "../model.ts";
import { addressOf, splitAtIds } from "./addresses.ts";
import { html, type Markup, type MarkupPart } from "./markup.ts";
import type { Item } from "./model.ts";

export interface Section {
  anchor: string;
  title: string;
  count?: number;
  body: MarkupPart;
}

export interface Mentions {
  find(id: string): Item | undefined;
  /** An id, as a link where the page can open it. */
  name(id: string): Markup;
  /** The same, with its title underneath. */
  item(id: string, title?: string): Markup;
  /** One of memlint's messages, with its ids as links and what it has between backticks as code. */
  message(text: string): MarkupPart;
}

export function mentionsOf(items: Item[]): Mentions {
  const byId = new Map(items.toReversed().map((item) => [item.id, item]));
  const name = (id: string): Markup =>
    byId.has(id) ? html`<a class="name" href="${addressOf(id)}">${id}</a>` : html`<span class="name">${id}</span>`;
  const linked = (text: string): MarkupPart =>
    splitAtIds(text, (id) => byId.has(id)).map((part, at) => (at % 2 ? name(part) : part));
  return {
    find: (id) => byId.get(id),
    name,
    item: (id, title = byId.get(id)?.title ?? id) =>
      html`${name(id)}${title !== id && html`<small>${clipped(title, 140)}</small>`}`,
    message: (text) =>
      text
        .split(/`([^`]+)`/)
        .map((part, at) => (at % 2 && !byId.has(part) ? html`<code>${linked(part)}</code>` : linked(part))),
  };
}

/** Longer lists start folded. */
const unfoldedRows = 20;

/** A table under a heading that folds it, or nothing if it has no rows. */
export function group(
  title: string,
  headings: string[],
  rows: MarkupPart[][],
  open = rows.length <= unfoldedRows,
): MarkupPart {
  if (rows.length === 0) return false;
  return html`<details${open && html` open`}><summary>${title} <span class="count">${rows.length}</span></summary>
${table(headings, rows)}</details>`;
}

export function table(headings: string[], rows: MarkupPart[][]): Markup {
  const row = (cells: MarkupPart[]): Markup =>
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
