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
      const page = await (await import("../../trace/load-graph.ts")).loadPage(flags);
      await print(flags, page.graph, async (colors) => {
        if (flags.format === "mermaid") return (await import("../../trace/mermaid.ts")).renderMermaid(page.graph);
        if (flags.format === "dot") return (await import("../../trace/dot.ts")).renderDot(page.graph);
        if (flags.format === "html") return (await import("../../trace/page/page.ts")).renderPage(page);
        return (await import("../../trace/text.ts")).renderGraph(page.graph, colors);
      });
    });
}
