import type { LayerOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";

const traceOptions = {
  target: { type: "text", usage: "<id-or-path>", required: true, help: "an id, or a path in the project" },
  verbose: { type: "flag", help: "list every log and archived item", local: true },
} as const satisfies OptionTable;

export const trace = defineCommand({
  name: "trace",
  summary: "show what an item or a file serves, and what serves it",
  tool: {
    access: "reads",
    description: "What an item or a file serves, up to the Vision, and what serves it.",
    // An item ranks after its parent, so what is kept is still a tree.
    rank: ({ depth, state, kind }) =>
      Number(depth) + (kind === "log" || state === "archived" || state === "closed" ? 0.5 : 0),
  },
  options: traceOptions,
  run: async (given: ValuesOf<typeof traceOptions> & LayerOptions) =>
    (await import("./trace.ts")).trace(given.target, given),
  render: async (result, { colors }, { verbose = false }) =>
    (await import("./text.ts")).renderTrace(result, colors, verbose),
});

const graphOptions = { all: { type: "flag", help: "add the archive and the logs" } } as const satisfies OptionTable;

export type GraphOptions = ValuesOf<typeof graphOptions> & LayerOptions;

export const graph = defineCommand({
  name: "graph",
  summary: "show the id graph and its coverage",
  options: graphOptions,
  formats: ["text", "json", "mermaid", "dot", "html"],
  run: async (given: GraphOptions) => (await import("./load-graph.ts")).loadGraph(given),
  async render(view, { format, colors }) {
    if (format === "mermaid") return (await import("./mermaid.ts")).renderMermaid(view);
    if (format === "dot") return (await import("./dot.ts")).renderDot(view);
    return (await import("./text.ts")).renderGraph(view, colors);
  },
  page: async (given) => ({ html: await (await import("./page/page.ts")).graphPage(given) }),
});
