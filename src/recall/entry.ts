import type { Graph } from "../core/graph/graph.ts";
import type { StaleName } from "../core/model/name.ts";
import { clipped, plainText } from "../core/model/words.ts";
import { factNode, logNode } from "../trace/view.ts";
import { isLog, type Offer } from "./matches.ts";
import type { RecallEntry } from "./model.ts";

/** With all of its text. */
export function entryOf(graph: Graph, { item, why }: Offer, staleByFile: Map<string, StaleName[]>): RecallEntry {
  const { id, kind, title, state, file, line } = isLog(item) ? logNode(item) : factNode(graph, item);
  if (isLog(item)) return { id, kind, title, text: after(title, item.summary), state, file, line, serves: [], why };
  const text =
    item.kind === "vision"
      ? bySection(item.text, title)
      : after(title, plainText(item.text.replace(/^#+ .*|(?:→|->) ?serves:.*/gm, "")));
  const serves = graph.linksFrom(item).map(({ to }) => (graph.heirOf(to) ?? to).id);
  const names = (staleByFile.get(file) ?? []).filter((name) => line <= name.line && name.line <= item.endLine);
  const stale = [...new Set(names.map(({ text, movedTo }) => (movedTo ? `${text} (now ${movedTo})` : text)))];
  return {
    id,
    kind,
    title,
    text,
    state,
    file,
    line,
    serves,
    why: item.dropped ? `dropped; ${why}` : why,
    ...(stale.length > 0 && { stale }),
  };
}

/** What the text says beyond the title. */
function after(title: string, text: string): string {
  const start = title.replace(/…$/, "");
  return text.includes(start) ? text.slice(text.indexOf(start) + start.length).replace(/^[\s,.:;—]+/, "") : text;
}

const VISION_TEXT = 1000;

/** Each section keeps its heading and has its share of the room, so that a non-goal never reads as a goal. */
function bySection(markdown: string, title: string): string {
  const sections = markdown
    .replace(/^(.+)\n(?:=+|-{2,})[ \t]*$/gm, "# $1")
    .split(/^(?= {0,3}#+ )/m)
    .map((section) => ({
      heading: plainText(/^ *#+ (.*)/.exec(section)?.[1] ?? ""),
      body: plainText(section.replace(/^ *#+ .*/, "")),
    }))
    .filter(({ heading, body }) => body !== "" || heading !== title);
  const share = Math.max(60, Math.floor(VISION_TEXT / sections.length));
  const parts = sections.map(
    ({ heading, body }) => (heading && heading !== title ? `${heading}: ` : "") + clipped(body, share),
  );
  return clipped(parts.join(" ").trim(), 2 * VISION_TEXT);
}
