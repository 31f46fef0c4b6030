import type { Command } from "commander";

export function mcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve the same jobs to agents, over stdio")
    .option("--root <dir>", "the folder that holds memory/ (default: the nearest one)")
    .action(async ({ root }: { root?: string }) => {
      const [{ serve }, jobs] = await Promise.all([import("../../mcp/server.ts"), import("../../mcp/jobs.ts")]);
      await serve(jobs, root);
    });
}
