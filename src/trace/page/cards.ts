/** The graph as bands of cards. The browser draws the lines, since only it knows where the cards wrap. */
import { groupBy } from "../../core/model/lists.ts";
import { clipped } from "../../core/model/words.ts";
import type { Arrow, Band, Box, Diagram } from "../diagram.ts";
import { html, type Markup } from "./markup.ts";
import type { PageData, ShownFinding } from "./model.ts";
import { arranged } from "./order.ts";
import { group, type Mentions } from "./parts.ts";

const bandHints: Record<Band["name"], string> = {
  vision: "where the project is going",
  blueprint: "the gaps between here and there",
  design: "decisions and invariants",
  implementation: "the work itself",
  other: "conventions and other facts",
  missing: "",
};

const legendStates: Box["state"][] = ["open", "closed", "live", "dropped", "superseded", "archived", "missing"];

export function graphSection({ bands, arrows }: Diagram, { otherFindings }: PageData, mentions: Mentions): Markup {
  const others = group(
    "Findings about no single item",
    ["Finding", "Where"],
    otherFindings.map((finding) => [
      html`${mark(finding)} ${mentions.message(finding.message)}`,
      html`<span class="place">${finding.file}:${finding.line}</span>`,
    ]),
  );
  if (bands.length === 0)
    return html`<p class="empty">No fact has an id yet, so there is nothing to draw.</p>${others}`;
  // A log uses dozens of facts, which says nothing about where it belongs.
  const links = groupBy(
    arrows.filter(({ type }) => type !== "uses"),
    ({ from }) => from,
  );
  const linksOf = (box: Box): Arrow[] => links.get(box) ?? [];
  const everyBox = bands.flatMap(({ boxes }) => boxes);
  const faulty = everyBox.filter(({ id }) => mentions.find(id)?.findings).length;
  const states = new Set(everyBox.map(({ state }) => state));

  const band = ({ name, title, boxes }: Band): Markup => html`
<div class="band ${name}" role="group" aria-label="${title}">
<h3>${title} <span class="count">${boxes.filter(({ node }) => node).length}</span> <small>${bandHints[name]}</small></h3>
<div class="cards">${boxes.map((box) => card(box, linksOf(box), mentions.find(box.id)?.findings ?? []))}</div>
</div>`;

  // The script restores the filters with each address. If the browser did so too, the two could disagree.
  return html`
<div class="toolbar">
<input id="search" type="search" placeholder="Search ids, titles and text" aria-label="Search the graph" autocomplete="off">
<label><input id="isolate" type="checkbox" autocomplete="off"> Only the selected trace</label>
<label${faulty === 0 && html` hidden`}><input id="faulty" type="checkbox" autocomplete="off"> Only items with findings (${faulty})</label>
<output id="tally"></output>
</div>
<div class="explorer">
<div id="board" data-links='${{ html: JSON.stringify(arrows.map(({ from, to, type }) => [from.key, to.key, type])) }}'>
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
</div>
${others}`;
}

/** Paper has no panel and no lines, so there a card spells out its links and its findings, and is a PDF's link target. */
function card({ key, id, state, node }: Box, links: Arrow[], findings: ShownFinding[]): Markup {
  const title = node ? node.title : "Nothing has this id";
  const marks = [...groupBy(findings, ({ rule }) => rule).values()].map(
    (same) => same[0] && mark(same[0], same.length),
  );
  const shown = links.find((link) => link.broken) ?? links[0];
  const onPaper = [
    ...links.map(({ type, to, broken }) => `${type} ${to.id}${broken ? ", which does not exist" : ""}`),
    ...findings.map(({ message }) => message.replaceAll("`", "")),
  ];
  return html`
<button type="button" class="card ${state} ${node?.kind}" id="${key}" data-id="${id}" aria-pressed="false">
<a class="paper" name="${id}"></a><span class="name">${id}</span>
${title !== id && html`<span class="title">${clipped(title, 160)}</span>`}
${marks.length > 0 && html`<span class="marks">${marks}</span>`}
<span class="foot"><span class="state ${state}">${state} ${node?.kind}</span>${shown && summary(shown, links.length - 1)}</span>
${onPaper.map((line) => html`<span class="paper">${line}</span>`)}
</button>`;
}

function mark({ rule, severity }: ShownFinding, count = 1): Markup {
  return html`<span class="mark ${severity}">${rule}${count > 1 && ` ×${count}`}</span>`;
}

function summary({ to, type, broken }: Arrow, others: number): Markup {
  if (broken) return html`<span class="link bad">✕ broken link</span>`;
  const target = to.node?.kind === "vision" && to.state === "live" ? "Vision" : to.id;
  return html`<span class="link">${type === "serves" || type === "implements" ? "↑" : type} ${target}${others > 0 && ` +${others}`}</span>`;
}
