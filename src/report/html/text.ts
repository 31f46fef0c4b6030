import markdownIt from "markdown-it";
import { inert } from "../terminal.ts";
import type { Markup } from "./markup.ts";

// This only formats text for reading, where remark would take longer than the whole review. It escapes any HTML.
const formatter = markdownIt({ html: false }).disable("image");

// A relative link would lead nowhere from a page that is sent around, so it stays as it was written.
formatter.validateLink = (url) => /^https?:\/\//i.test(url);

// A cell's alignment would be an inline style, which the page's policy forbids.
formatter.renderer.rules.th_open = () => "<th>";
formatter.renderer.rules.td_open = () => "<td>";

/** A fact's Markdown without the bullet and checkbox that open it, since the page shows the state itself. */
export function formatted(markdown: string): Markup {
  const [opening = "", marker = ""] = /^((?:[-*+]|\d+[.)]) +)(?:\[.\] +)?/.exec(markdown) ?? [];
  const body = markdown.slice(opening.length).replace(new RegExp(`^ {0,${marker.length}}`, "gm"), "");
  return { html: formatter.render(inert(body)) };
}
