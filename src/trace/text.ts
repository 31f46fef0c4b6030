import { groupBy } from "../core/model/lists.ts";
import { type Colors, printable } from "../core/model/terminal.ts";
import { clipped, plainText, plural } from "../core/model/words.ts";
import type { Coverage, GraphNode, GraphView, TraceNode, TraceResult } from "./model.ts";
import { NEWEST_LOGS, shownState, VERBS } from "./wording.ts";

const MOST_SIBLINGS = 12;
const DEEPEST_INDENT = 12;

function describe(node: GraphNode & { broken?: true }, colors: Colors, titleWidth = 64): string {
  const { id, kind, title, file, line, broken } = node;
  const state = shownState(node);
  const place = file ? colors.dim(printable(`${file}:${line}`)) : "";
  if (broken) return `${colors.red(`${printable(id)} does not exist`)}  ${place}`;
  if (kind === "code") return `${colors.bold(printable(`${file}:${line}`))}  [code]`;
  const label = `[${kind}${state === "live" ? "" : `, ${state}`}]`;
  const paint =
    state === "open"
      ? colors.yellow
      : state === "closed"
        ? colors.green
        : state === "superseded"
          ? colors.red
          : colors.dim;
  // A thread without an id is known by its place, and a log's place is its name.
  const name = id === `${file}:${line}` ? "" : `${colors.bold(printable(id))}  `;
  return `${name}${paint(label)} ${printable(clipped(title, titleWidth))}  ${kind === "log" ? "" : place}`.trimEnd();
}

function indent(depth: number): string {
  return "  ".repeat(Math.min(depth, DEEPEST_INDENT));
}

export function renderTrace({ node, text, up, down }: TraceResult, colors: Colors, verbose: boolean): string {
  const isPath = node.kind === "code";
  const lines = [isPath ? colors.bold(printable(node.id)) : describe(node, colors, 120)];
  const gist = plainText(text.split(/\n\s*\n/).find((block) => !block.startsWith("#")) ?? "");
  if (gist && gist !== node.title) lines.push(`  ${printable(verbose ? gist : clipped(gist, 320))}`);
  if (up.length > 0) {
    lines.push("", "Why it exists");
    for (const above of up) lines.push(`${indent(above.depth)}${VERBS.up[above.type]} ${describe(above, colors)}`);
  } else if (isPath) {
    lines.push("", "No code tag, commit trailer or fact says why it exists.");
  } else if (node.altitude !== "vision") {
    lines.push("", node.state === "superseded" ? "It has no successor." : "It serves nothing.");
  }
  const below = renderDown(node.id, down, colors, verbose);
  if (below.length > 0) lines.push("", isPath ? "Commits that say what they serve" : `What serves it${tally(down)}`);
  else if (!isPath) lines.push("", "Nothing serves it, and no log uses it.");
  return [...lines, ...below].join("\n");
}

function tally(down: TraceNode[]): string {
  const items = down.filter(({ type }) => type === "serves");
  const counts = [...groupBy(items, shownState)].map(([state, group]) => `${group.length} ${state}`);
  return counts.length > 0 ? `: ${counts.join(", ")}` : "";
}

/** To fit one screen, the archive, long runs of siblings and all but the newest logs are counted, not listed. */
function renderDown(top: string, down: TraceNode[], colors: Colors, verbose: boolean): string[] {
  const children = groupBy(down, ({ parent }) => parent);
  const lines: string[] = [];
  const stack: (TraceNode | string)[] = [];
  const expand = (parent: string, depth: number): void => {
    const all = children.get(parent) ?? [];
    const logs = all.filter(({ kind }) => kind === "log");
    const replaced = all.filter(({ type }) => type === "superseded-by");
    const items = all.filter(({ kind, type }) => kind !== "log" && type !== "superseded-by");
    const live = items.filter(({ state }) => state !== "archived");
    const shown = verbose ? items : (live.length > 0 ? live : items).slice(0, MOST_SIBLINGS);
    const hidden = groupBy(
      items.filter((item) => !shown.includes(item)),
      ({ state }) => state,
    );
    const shownLogs = verbose ? logs : logs.slice(0, depth === 1 ? NEWEST_LOGS : 0);
    const counts = [...hidden].map(([state, group]) => `${group.length} ${state}`);
    if (depth === 1 && logs.length > shownLogs.length) counts.push(plural(logs.length - shownLogs.length, "older log"));
    const more =
      counts.length > 0 ? [colors.dim(`${indent(depth)}and ${counts.join(", ")}. --verbose lists them.`)] : [];
    for (const entry of [...shown, ...shownLogs, ...more, ...replaced].reverse()) stack.push(entry);
  };

  expand(top, 1);
  for (let entry = stack.pop(); entry !== undefined; entry = stack.pop()) {
    if (typeof entry === "string") {
      lines.push(entry);
      continue;
    }
    const logs = children.get(entry.id)?.filter(({ kind }) => kind === "log") ?? [];
    const used =
      logs[0] && !verbose
        ? colors.dim(` · ${plural(logs.length, "log")}, last ${printable(logs[0].id.slice(0, 10))}`)
        : "";
    const verb = entry.type in VERBS.down ? `${VERBS.down[entry.type]} ` : "";
    lines.push(`${indent(entry.depth)}${verb}${describe(entry, colors, entry.kind === "log" ? 80 : 48)}${used}`);
    if (entry.type !== "superseded-by") expand(entry.id, entry.depth + 1);
  }
  return lines;
}

export function coverageLines(coverage: Coverage): string[] {
  const labels: Record<keyof Coverage, string> = {
    gapsTraced: "gaps that reach the Vision",
    gapsWithDesign: "gaps with a design",
    gapsWithImplementation: "gaps with an implementation",
    gapsVerified: "gaps verified",
    designsTraced: "decisions that reach the Vision",
  };
  return (Object.keys(labels) as (keyof Coverage)[]).map(
    (key) => `${labels[key]} ${coverage[key].count}/${coverage[key].of}`,
  );
}

export function renderGraph({ nodes, edges, coverage }: GraphView, colors: Colors): string {
  const outgoing = groupBy(
    edges.filter(({ type }) => type !== "uses"),
    ({ from }) => from,
  );
  const byAltitude = groupBy(nodes, ({ altitude }) => altitude);
  const sections = (["vision", "blueprint", "design", "implementation", null] as const).flatMap((altitude) => {
    const lines = byAltitude
      .get(altitude)
      ?.flatMap((node) => [
        `  ${describe(node, colors)}`,
        ...(outgoing.get(node.id) ?? []).map(
          ({ type, to, broken }) =>
            `    ${type} ${broken ? colors.red(`${printable(to)}, which does not exist`) : printable(to)}`,
        ),
      ]);
    return lines ? [[colors.bold(altitude ?? "no altitude"), ...lines].join("\n")] : [];
  });
  return [
    ...sections,
    [colors.bold("coverage"), ...coverageLines(coverage).map((line) => `  ${line}`)].join("\n"),
  ].join("\n\n");
}
