import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { optionSchema } from "../core/config/option-schema.ts";
import { packageVersion } from "../core/host/package.ts";
import type { Command } from "../core/model/command.ts";

const instructions =
  "Project memory. Call status and recall before a task, add and close as you go, and log at the end. Leave gates to people.";

/** The commands are handed in, so that this part of the bundle holds the SDK and no second copy of memlint. */
export async function serve(commands: Command[], root: string | undefined): Promise<void> {
  const server = new McpServer({ name: "memlint", version: packageVersion() }, { instructions });
  for (const { name, tool, options, run } of commands) {
    if (!tool) continue;
    const { access, description } = tool;
    const inputSchema = optionSchema(Object.fromEntries(Object.entries(options).filter(([, { local }]) => !local)));
    const annotations = {
      readOnlyHint: access === "reads",
      destructiveHint: access === "changes",
      openWorldHint: false,
    };
    // The SDK turns bad arguments, and anything that a command throws, into a tool error.
    server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
      const result = await run({ ...input, root } as never);
      return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } };
    });
  }
  await server.connect(new StdioServerTransport());
}
