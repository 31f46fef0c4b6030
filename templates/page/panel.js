import { plural } from "../../src/core/model/words.ts";
import { addressOf, splitAtIds } from "../../src/trace/page/addresses.ts";
import { NEWEST_LOGS, VERBS } from "../../src/trace/wording.ts";
import { byId, element } from "./dom.js";
import { itemsById, linkersTo } from "./items.js";
import { formatted } from "./text.js";

/**
 * @import { Item, ShownFinding } from "../../src/trace/page/model.ts"
 * @import { Visit } from "../../src/trace/walk.ts"
 * @import { Trace } from "./items.js"
 */

const deepestIndent = 8;

/**
 * @param {Trace | undefined} trace
 * @param {string} id What the address asks for, which may name nothing.
 */
export function showDetails(trace, id) {
  byId("help", HTMLElement).hidden = id !== "";
  byId("close", HTMLElement).hidden = id === "";
  const unknown =
    id && `Nothing on this page has the id ${id}. It may be in the archive, which memlint trace also reads.`;
  byId("details", HTMLElement).replaceChildren(...(trace ? detailsOf(trace) : [unknown]));
}

/** @param {Trace} trace */
function detailsOf({ item, up, down }) {
  const { id, kind, title, file, line, text, findings = [], logs = 0 } = item;
  // As in the terminal, only the item's own logs are named.
  const ownLogs = down.filter(({ type, depth }) => type === "uses" && depth === 1).map(({ to }) => to);
  const below = down.filter(({ type }) => type !== "uses");
  const olderLogs =
    logs > NEWEST_LOGS
      ? [element("li", { className: "quiet" }, [`and ${plural(logs - NEWEST_LOGS, "older log")}`])]
      : [];
  return [
    element("p", {}, [stateOf(item)]),
    element("h3", {}, [id]),
    file && element("p", { className: "place" }, [`${file}:${line}`]),
    findings.length > 0 ? element("ul", { className: "findings" }, findings.map(findingRow)) : "",
    (!text || kind === "record") && title !== id ? element("h4", {}, [title]) : "",
    // Formatting every text beforehand would take longer than the whole review.
    text ? withLinks(element("div", { className: "text", innerHTML: formatted(text) })) : "",
    list(
      "up",
      "Why it exists",
      up.map((visit) => traceRow(visit, "up")),
    ),
    list(
      "down",
      kind === "code" ? "Commits that say what they serve" : "What serves it",
      below.map((visit) => traceRow(visit, "down")),
    ),
    list("logs", "Logs that use it", [...ownLogs.slice(0, NEWEST_LOGS).map((log) => row(log)), ...olderLogs]),
    item.state === "missing"
      ? list(
          "linkers",
          "Named by",
          linkersTo(item).map((linker) => row(linker)),
        )
      : "",
  ];
}

/** @param {ShownFinding} finding */
function findingRow({ rule, severity, message, file, line }) {
  const parts = message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, [part]) : part));
  return element("li", { className: severity }, [
    element("span", { className: `mark ${severity}` }, [rule]),
    withLinks(element("p", {}, parts)),
    element("p", { className: "place" }, [`${file}:${line}`]),
  ]);
}

/**
 * @param {Visit<Item>} visit
 * @param {"up" | "down"} direction
 */
function traceRow({ to, type, depth }, direction) {
  const made = row(to, VERBS[direction][type]);
  made.style.setProperty("--depth", String(Math.min(depth, deepestIndent)));
  return made;
}

/** @param {Item} item */
function row(item, verb = "") {
  const name = element("span", {}, [verb && element("span", { className: "verb" }, [`${verb} `]), linkTo(item.id)]);
  return element("li", {}, [name, " ", stateOf(item)]);
}

/**
 * @param {string} className
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function list(className, title, rows) {
  if (rows.length === 0) return "";
  return element("details", { className, open: true }, [element("summary", {}, [title]), element("ul", {}, rows)]);
}

/** @param {Item} item */
function stateOf({ state, kind }) {
  return element("span", { className: `state ${state}` }, [`${state} ${kind ?? ""}`]);
}

/** @param {string} id */
function linkTo(id) {
  return element("a", { className: "name", href: addressOf(id), title: itemsById.get(id)?.title }, [id]);
}

/**
 * Turns the ids in its text into links.
 * @param {HTMLElement} block
 */
function withLinks(block) {
  for (const parent of [block, ...block.querySelectorAll(":not(a, a *, pre, pre *)")]) {
    for (const text of [...parent.childNodes].filter((child) => child instanceof Text)) {
      const parts = splitAtIds(text.data, (id) => itemsById.has(id));
      text.replaceWith(...parts.map((part, at) => (at % 2 ? linkTo(part) : part)));
    }
  }
  return block;
}
