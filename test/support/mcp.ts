import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { bin, env } from "./project.ts";

/** The SDK's client, with a server that runs in `cwd`. `call` expects success, and `raw` gives the whole answer. */
export async function connect(cwd, server = { command: process.execPath, args: [bin, "mcp"] }) {
  const client = new Client({ name: "test-agent", version: "1" });
  const faults = [];
  // Anything on stdout that is not protocol ends up here.
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ ...server, cwd, env }));
  onTestFinished(async () => {
    expect(faults).toEqual([]);
    await client.close();
  });
  const raw = (name, args = {}) => client.callTool({ name, arguments: args });
  const call = async (name, args) => {
    const { content, structuredContent } = await raw(name, args);
    expect(content).toEqual([{ type: "text", text: JSON.stringify(structuredContent) }]);
    return structuredContent;
  };
  return { client, raw, call };
}
