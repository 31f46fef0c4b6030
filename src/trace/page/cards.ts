/** The graph as bands of cards. The browser draws the lines, since only it knows where the cards wrap. */
import { clipped } from "../../core/model/words.ts";
import type { Arrow, Band, Box, Diagram } from "../diagram.ts";
import { html, type Markup } from "./markup.ts";
import { arranged } from "./order.ts";

const bandHints: Record<Band["name"], string> = {
  vision: "where the project is going",
  blueprint: "the gaps between here and there",
  design: "decisions and invariants",
  implementation: "the work itself",
  other: "conventions and other facts",
  missing: "",
};

const legendStates: Box["state"][] = ["open", "closed", "live", "superseded", "archived", "missing"];

export function graphSection({ bands, arrows }: Diagram, texts: Record<string, string>): Markup {
  if (bands.length === 0) return html`<p class="empty">No fact has an id yet, so there is nothing to draw.</p>`;
  const links = new Map(bands.flatMap(({ boxes }) => boxes.map((box): [Box, Arrow[]] => [box, []])));
  // A log uses dozens of facts, which says nothing about where it belongs.
  for (const arrow of arrows) if (arrow.type !== "uses" || arrow.broken) links.get(arrow.from)?.push(arrow);
  const linksOf = (box: Box): Arrow[] => links.get(box) ?? [];
  const textOf = ({ id }: Box): string | undefined => (Object.hasOwn(texts, id) ? texts[id] : undefined);
  const broken = arrows.filter((arrow) => arrow.broken).length;
  const states = new Set([...links.keys()].map(({ state }) => state));

  const band = ({ name, title, boxes }: Band): Markup => html`
<div class="band ${name}" role="group" aria-label="${title}">
<h3>${title} <span class="count">${boxes.filter(({ node }) => node).length}</span> <small>${bandHints[name]}</small></h3>
<div class="cards">${boxes.map((box) => card(box, linksOf(box), textOf(box)))}</div>
</div>`;

  return html`
<div class="toolbar">
<input id="search" type="search" placeholder="Search ids, titles and text" aria-label="Search the graph" autocomplete="off">
<label><input id="isolate" type="checkbox"> Only the selected trace</label>
${broken > 0 && html`<label class="bad"><input id="broken" type="checkbox"> Only broken links (${broken})</label>`}
<output id="tally"></output>
</div>
<div class="explorer">
<div id="board" data-links="${JSON.stringify(arrows.map(({ from, to, type }) => [from.key, to.key, type]))}">
<svg id="wires" aria-hidden="true"></svg>
${arranged(bands, linksOf).map(band)}
<p id="nothing" class="empty" hidden>Nothing matches.</p>
</div>
<aside id="panel" aria-label="Selected item">
<div id="help">
<p><b>Select an item</b> to light up what it serves and what serves it, and to read its text.</p>
<p class="legend">${legendStates.map((state) => states.has(state) && html`<span class="state ${state}">${state}</span> `)}</p>
<p class="keys"><kbd>/</kbd>&nbsp;search <kbd>←↑↓→</kbd>&nbsp;move <kbd>Enter</kbd>&nbsp;select <kbd>Esc</kbd>&nbsp;clear</p>
</div>
<button id="close" type="button" aria-label="Clear the selection" hidden>×</button>
<div id="details" aria-live="polite"></div>
</aside>
</div>`;
}

function card({ key, id, state, node }: Box, links: Arrow[], text: string | undefined): Markup {
  const title = node ? node.title : "Nothing has this id";
  const loose = node?.kind === "gap" && state === "open" && html`<span class="link loose">serves nothing</span>`;
  const shown = links.find((link) => link.broken) ?? links[0];
  return html`
<button type="button" class="card ${state} ${node?.kind}" id="${key}" aria-pressed="false">
<span class="name">${id}</span>
${title !== id && html`<span class="title">${clipped(title, 160)}</span>`}
<span class="foot"><span class="state ${state}">${state} ${node?.kind}</span>${shown ? summary(shown, links.length - 1) : loose}</span>
</button><template id="${key}-text">
<p><span class="state ${state}">${state} ${node?.kind}</span></p>
<h3>${id}</h3>
${node?.file && html`<p class="place">${node.file}:${node.line}</p>`}
${(!text || node?.kind === "record") && html`<h4>${title}</h4>`}
<div class="text">${text}</div>
</template>`;
}

function summary({ to, type, broken }: Arrow, others: number): Markup {
  if (broken) return html`<span class="link bad">✕ broken link</span>`;
  const target = to.node?.kind === "vision" && to.state === "live" ? "Vision" : to.id;
  return html`<span class="link">${type === "serves" || type === "implements" ? "↑" : type} ${target}${others > 0 && ` +${others}`}</span>`;
}
