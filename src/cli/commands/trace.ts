import type { Command } from "commander";
import { addCommand, type CommonOptions, print } from "../command.ts";

export function traceCommands(program: Command): void {
  addCommand(program, "trace <id-or-path>", "show what an item or a file serves, and what serves it")
    .option("--verbose", "list every log and archived item")
    .action(async (target: string, flags: CommonOptions & { verbose?: true }) => {
      const [{ trace }, { renderTrace }] = await Promise.all([
        import("../../trace/trace.ts"),
        import("../../trace/text.ts"),
      ]);
      const result = await trace(target, flags);
      await print(flags, result, (colors) => renderTrace(result, colors, flags.verbose === true));
    });

  addCommand(program, "graph", "show the id graph and its coverage", ["text", "json", "mermaid", "dot", "html"])
    .option("--all", "add the archive and the logs")
    .action(async (flags: CommonOptions & { all?: true }) => {
      if (flags.format === "html")
        return print(flags, { version: 1 }, async () => (await import("../../trace/page/page.ts")).graphPage(flags));
      const graph = await (await import("../../trace/load-graph.ts")).loadGraph(flags);
      await print(flags, graph, async (colors) => {
        if (flags.format === "mermaid") return (await import("../../trace/mermaid.ts")).renderMermaid(graph);
        if (flags.format === "dot") return (await import("../../trace/dot.ts")).renderDot(graph);
        return (await import("../../trace/text.ts")).renderGraph(graph, colors);
      });
    });
}
