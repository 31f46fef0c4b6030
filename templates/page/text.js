import markdownIt from "markdown-it";

// HTML in a fact is shown as it was written, and an image would be a request.
const formatter = markdownIt({ html: false }).disable("image");

// A relative link would lead nowhere from a page that is sent around, so it stays as it was written.
formatter.validateLink = (url) => /^https?:\/\//i.test(url);

// A cell's alignment would be an inline style, which the page's policy forbids.
formatter.renderer.rules.th_open = () => "<th>";
formatter.renderer.rules.td_open = () => "<td>";

/** The `{#anchor}` that ends a heading is its address on a site, and no part of its text. */
const headingAnchor = /^(#+ .*)\{:? ?#[^{}\n]+\} *$/gm;

/**
 * A fact as HTML, without the bullet and checkbox that open it, since the page shows the state itself.
 * @param {string} markdown
 */
export function formatted(markdown) {
  const [opening = "", marker = ""] = /^((?:[-*+]|\d+[.)]) +)(?:\[.\] +)?/.exec(markdown) ?? [];
  const body = markdown.slice(opening.length).replace(new RegExp(`^ {0,${marker.length}}`, "gm"), "");
  return formatter.render(body.replace(headingAnchor, "$1"));
}
