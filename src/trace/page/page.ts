import { createHash } from "node:crypto";
import { packageFile } from "../../core/host/package.ts";
import { openLayer } from "../../core/load/open-layer.ts";
import { plural } from "../../core/model/words.ts";
import type { GraphOptions } from "../commands.ts";
import { diagramOf } from "../diagram.ts";
import { graphSection } from "./cards.ts";
import { pageOf } from "./load.ts";
import { html, json, type Markup } from "./markup.ts";
import type { PageData } from "./model.ts";
import { coverageTiles, type Mentions, mentionsOf, type Section } from "./parts.ts";

const styles = ["base.css", "report.css", "graph.css", "panel.css", "print.css"];

/** What a report puts around the graph. */
export interface Frame {
  subject: string;
  /** Stands after the counts, under the title. */
  remark?: string;
  /** All of the page's sections in order, `trace` among them. */
  sections(mentions: Mentions, trace: Section): Section[];
}

/** The page of `memlint graph`. */
export async function graphPage(options: GraphOptions): Promise<string> {
  return renderPage(await pageOf(await openLayer(options), options.all));
}

/** One file that works offline. Its policy lets nothing run or load but its own script and style. */
export function renderPage(page: PageData, frame?: Frame): string {
  const { project, graph, items } = page;
  const mentions = mentionsOf(items);
  const trace: Section = { anchor: "trace", title: "Trace", body: graphSection(diagramOf(graph), page, mentions) };
  // `#ID` belongs to the item, even to one whose id is `trace`.
  const sections = (frame?.sections(mentions, trace) ?? [trace]).map((part) =>
    mentions.find(part.anchor) ? { ...part, anchor: `section:${part.anchor}` } : part,
  );
  const subject = frame?.subject ?? "Memory graph";
  const facts = [plural(graph.nodes.length, "item"), plural(graph.edges.length, "link"), frame?.remark];
  // A browser turns CRLF into LF before it checks the hash.
  const style = styles.map((file) => packageFile(`templates/page/${file}`).replaceAll("\r", "")).join("\n");
  const script = packageFile("dist/page.js");
  const policy = `default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`;

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ html: policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${subject}: ${project}</title>
<style>${{ html: style }}</style>
</head>
<body>
<header>
<div><p class="eyebrow">${subject}</p><h1>${project}</h1><p class="quiet">${facts.filter(Boolean).join(" · ")}</p></div>
<button id="theme" type="button">Light / dark</button>
${frame ? html`<nav aria-label="Sections">${sections.map(tab)}</nav>` : coverageTiles(graph.coverage)}
</header>
<main>${sections.map(section)}</main>
<footer>Made by memlint.</footer>
<script id="items" type="application/json">${json(items)}</script>
<script type="module">${{ html: script }}</script>
</body>
</html>
`.html;
}

function heading({ title, count }: Section): Markup {
  return html`${title}${count !== undefined && html` <span class="count${count > 0 && " some"}">${count}</span>`}`;
}

function tab(part: Section): Markup {
  return html`<a href="#${part.anchor}">${heading(part)}</a>`;
}

function section(part: Section): Markup {
  return html`\n<section id="${part.anchor}"><h2>${heading(part)}</h2>\n${part.body}</section>`;
}

function hash(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}
