import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { optionSchema } from "../core/config/option-schema.ts";
import { packageVersion } from "../core/host/package.ts";
import type { Command } from "../core/model/command.ts";
import { messageOf } from "../core/model/errors.ts";
import { clipped } from "../core/model/words.ts";
import { fitted } from "./fit.ts";

const instructions = [
  "Project memory. Call status and recall before a task, add, edit and close as you go, and log at the end.",
  "Where a message says `memlint NAME`, call the tool of that name: fix for `lint --fix`, apply_review for `review --apply`.",
  "Only verify and init need a shell. Gates are for people.",
].join(" ");

/** The commands are handed in, so that this part of the bundle holds the SDK and no second copy of memlint. */
export async function serve(commands: Command[], root: string | undefined): Promise<void> {
  const server = new McpServer({ name: "memlint", version: packageVersion() }, { instructions });
  for (const { name, tool, options, run } of commands) {
    if (!tool) continue;
    const { access, description, rank } = tool;
    const inputSchema = optionSchema(Object.fromEntries(Object.entries(options).filter(([, { local }]) => !local)));
    const annotations = {
      readOnlyHint: access === "reads",
      destructiveHint: access === "changes",
      openWorldHint: false,
    };
    // The SDK turns bad arguments into a tool error.
    server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
      const client = server.server.getClientVersion()?.name ?? "";
      try {
        return fitted(await run({ ...input, root, client } as never), rank);
      } catch (error) {
        return { isError: true, content: [{ type: "text", text: explained(messageOf(error)) }] };
      }
    });
  }
  await server.connect(new StdioServerTransport());
}

/** A message can quote an argument of any length, and can name a command that is no tool. */
function explained(message: string): string {
  const command = /`(memlint (?:verify|init))\b/.exec(message)?.[1];
  return clipped(message, 2000) + (command ? ` \`${command}\` needs a shell: there is no tool for it.` : "");
}
