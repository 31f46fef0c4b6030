import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { binary, checkout, env, memlint, node } from "../harness/process.ts";
import { edited, uncached, unchanged } from "../harness/states.ts";
import { interleave, type Trial } from "../harness/timing.ts";
import type { Section } from "./section.ts";

const library = pathToFileURL(join(checkout, "dist/lib/index.js")).href;
const importAndLint = node(
  "--input-type=module",
  "-e",
  `import { lint } from ${JSON.stringify(library)}; process.exitCode = (await lint()).summary.errors === 0 ? 0 : 1;`,
);

async function connect(cwd: string): Promise<Client> {
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [binary, "mcp"], cwd, env }));
  return client;
}

async function callLint(client: Client): Promise<void> {
  const { isError, content } = await client.callTool({ name: "lint", arguments: {} });
  if (isError) throw new Error(`The lint tool failed: ${JSON.stringify(content)}`);
}

export const programs: Section = {
  title: "Time ÷ a warm lint on the command line",
  async measure({ workspace, runs }) {
    const warm = unchanged(workspace, memlint());
    const server = await connect(workspace.root);
    let started: Client | undefined;
    const start: Trial = {
      before: warm.before,
      async timed() {
        started = await connect(workspace.root);
        await callLint(started);
      },
      after: () => started?.close(),
    };
    const timed = (): Promise<void> => callLint(server);
    try {
      const { lint, ...others } = await interleave(runs, {
        lint: warm,
        "Library: import and lint, warm": unchanged(workspace, importAndLint),
        "Library: import and lint, no cache": uncached(workspace, importAndLint),
        "MCP: start the server and call `lint`": start,
        "MCP: call `lint` again": { before: timed, timed },
        "MCP: call `lint` after an edit and a log": { ...edited(workspace, memlint()), timed },
      });
      return [
        ...Object.entries(others).map(([row, ms]) => ({ row, value: ms / lint, ms })),
        { row: "The lint", value: lint, unit: "ms" },
      ];
    } finally {
      await Promise.all([server.close(), started?.close()]);
    }
  },
};
