import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { GraphView } from "../../src/trace/model.ts";
import { binary, type Command, checkout, env, FULL_LINT, memlint, node, run } from "../harness/process.ts";
import { edited, linted, uncached, unchanged } from "../harness/states.ts";
import { interleave, type Trial } from "../harness/timing.ts";
import type { Section } from "./section.ts";

const library = pathToFileURL(join(checkout, "dist/lib/index.js")).href;
const importAnd = (script: string): Command =>
  node("--input-type=module", "-e", `import * as memlint from ${JSON.stringify(library)}; ${script}`);
const importAndLint = importAnd("process.exitCode = (await memlint.lint()).summary.errors === 0 ? 0 : 1;");

async function connect(cwd: string): Promise<Client> {
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [binary, "mcp"], cwd, env }));
  return client;
}

async function call(client: Client, name: string, input = {}): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(`The ${name} tool failed: ${JSON.stringify(content)}`);
}

export const programs: Section = {
  title: "Time ÷ a warm lint on the command line",
  async measure({ workspace, runs }) {
    workspace.reset();
    const warm = unchanged(workspace, memlint(...FULL_LINT));
    const server = await connect(workspace.root);
    let started: Client | undefined;
    const start: Trial = {
      before: warm.before,
      async timed() {
        started = await connect(workspace.root);
        await call(started, "lint");
      },
      after: () => started?.close(),
    };
    const timed = (): Promise<void> => call(server, "lint");
    const { nodes } = JSON.parse(
      run(workspace.root, memlint("graph", "--format", "json")).stdout.toString(),
    ) as GraphView;
    const recall = { words: "retry stale webhook" };
    const edit = { id: nodes.find(({ kind }) => kind === "decision")?.id ?? "", text: "Print labels at the depot." };
    const threeWays = (name: string, input: object, args: string[]): Record<string, Trial> => ({
      [`Command line: \`${name}\`, warm`]: linted(workspace, memlint(name, ...args)),
      [`Library: import and \`${name}\`, warm`]: linted(
        workspace,
        importAnd(`await memlint.${name}(${JSON.stringify(input)});`),
      ),
      [`MCP: call \`${name}\`, warm`]: { ...linted(workspace, memlint()), timed: () => call(server, name, input) },
    });
    try {
      const { lint, ...others } = await interleave(runs, {
        lint: warm,
        "Library: import and lint, warm": unchanged(workspace, importAndLint),
        "Library: import and lint, no cache": uncached(workspace, importAndLint),
        "MCP: start the server and call `lint`": start,
        "MCP: call `lint` again": { before: timed, timed },
        "MCP: call `lint` after an edit and a log": { ...edited(workspace, memlint()), timed },
        ...threeWays("recall", recall, [recall.words]),
        ...threeWays("edit", edit, [edit.id, "--text", edit.text]),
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
