import type { Command } from "commander";
import { addCommand, type CommonOptions, print } from "../command.ts";

export function traceCommands(program: Command): void {
  addCommand(program, "trace <id-or-path>", "show what an item or a file serves, and what serves it")
    .option("--verbose", "list every log and archived item")
    .action(async (target: string, flags: CommonOptions & { verbose?: true }) => {
      const [{ trace }, { renderTrace }] = await Promise.all([
        import("../../app/trace.ts"),
        import("../../report/trace.ts"),
      ]);
      const result = await trace(target, flags);
      await print(flags, result, (colors) => renderTrace(result, colors, flags.verbose === true));
    });

  addCommand(program, "graph", "show the id graph and its coverage", ["text", "json", "mermaid", "dot", "html"])
    .option("--all", "add the archive and the logs")
    .action(async (flags: CommonOptions & { all?: true }) => {
      const page = await (await import("../../app/graph.ts")).loadPage(flags);
      await print(flags, page.graph, async (colors) => {
        if (flags.format === "mermaid") return (await import("../../report/mermaid.ts")).renderMermaid(page.graph);
        if (flags.format === "dot") return (await import("../../report/dot.ts")).renderDot(page.graph);
        if (flags.format === "html") return (await import("../../report/html/page.ts")).renderPage(page);
        return (await import("../../report/trace.ts")).renderGraph(page.graph, colors);
      });
    });
}
