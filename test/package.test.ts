import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Ajv } from "ajv";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { installPacked } from "./support/installed.ts";
import { CONTINUITY } from "./support/layer.ts";
import { at, checkout, env } from "./support/project.ts";

const consumer = at(realpathSync(mkdtempSync(join(tmpdir(), "memlint-consumer-"))));
const installed = consumer.path("node_modules/.bin/memlint");
const tool = (name) => join(checkout, "node_modules/.bin", name);
let packed = {};

beforeAll(() => {
  packed = installPacked(consumer.root);
});
beforeEach(() => {
  rmSync(consumer.path("memory"), { recursive: true, force: true });
  cpSync(join(checkout, "fixtures/demo"), consumer.root, { recursive: true });
});
afterAll(() => rmSync(consumer.root, { recursive: true }));

test("the package is small, pulls in nothing, and has all that its commands read", () => {
  expect(packed.unpackedSize).toBeLessThan(5e6);
  expect(readdirSync(consumer.path("node_modules")).filter((name) => !name.startsWith("."))).toEqual(["memlint"]);
  for (const args of [
    [],
    ["--format", "sarif"],
    ["explain", "both"],
    ["graph", "--format", "html"],
    ["review", "--dry-run"],
    ["init", "--dry-run"],
  ]) {
    expect(consumer.run(installed, args)).toMatchObject({ status: 0, stdout: expect.stringMatching(/\w/) });
  }
});

test("compiled code from another version of Node is replaced", () => {
  const code = "node_modules/memlint/dist/cli/main.code";
  consumer.write({ [code]: "not from this V8" });
  expect(consumer.run(installed, []).stdout).toContain("12 live facts");
  expect(consumer.read(code).length).toBeGreaterThan(10_000);
});

test("the JSON Schema accepts the documented configuration, and no unknown rule", () => {
  const validate = new Ajv().compile(JSON.parse(consumer.read("node_modules/memlint/dist/schema.json")));
  const [, documented] = /## Configuration.*?```json\n(.*?)```/s.exec(
    readFileSync(join(checkout, "docs/commands.md"), "utf8"),
  );
  expect([validate(JSON.parse(documented)), validate({ rules: { overdu: "off" } })]).toEqual([true, false]);
});

test("a consumer type-checks against the published types, and runs", () => {
  const [, documented] = /```ts\n(.*?)```/s.exec(readFileSync(join(checkout, "docs/agents-and-editors.md"), "utf8"));
  consumer.write({
    "documented.ts": documented,
    "use.ts": `import { lint, MemlintError, verify, type Finding } from "memlint";
import plugin from "memlint/remark";
const findings: Finding[] = (await lint()).findings;
// @ts-expect-error
findings[0]?.line.toUpperCase;
const code = await lint({ root: "nowhere" }).catch((error) => error instanceof MemlintError && error.exitCode);
console.log(findings.length, code, typeof verify, typeof plugin);`,
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, module: "nodenext", target: "es2022", types: [] },
      files: ["use.ts", "documented.ts"],
    }),
  });
  expect(consumer.run(tool("tsc"), [])).toMatchObject({ status: 0, stdout: "" });
  expect(consumer.run(process.execPath, ["use.js"])).toEqual({
    status: 0,
    stdout: "3 2 function function\n",
    stderr: "",
  });
});

describe("remark-cli with the plugin", () => {
  const messages = ({ stderr }) =>
    [...stderr.matchAll(/^(\d+):(\d+) +(\w+) +(.*?) +(\S+) +memlint$/gm)].map((match) => match.slice(1).join(" "));
  const linted = () =>
    JSON.parse(consumer.run(installed, ["--format", "json"]).stdout).findings.map(
      ({ line, column, severity, message, rule }) => [line, column, severity, message, rule].join(" "),
    );
  const flags = ["--use", "memlint/remark", "--no-stdout", "--no-color"];

  test("reports what lint does for that file, and nothing for others", () => {
    consumer.replace(CONTINUITY, "serves: payment-outbox", "serves: payment-outbx");
    expect(
      messages(
        consumer.run(tool("remark"), [CONTINUITY, "memory/vision.md", "node_modules/memlint/README.md", ...flags]),
      ),
    ).toEqual(linted());
    expect(linted()).toHaveLength(4);
  });

  test("reads the unsaved text", () => {
    const input = consumer.read(CONTINUITY).replace("works offline.**", "works offline.** → serves: vision-shop");
    expect(messages(consumer.run(tool("remark"), ["--file-path", CONTINUITY, ...flags], { input }))).toEqual(
      linted().filter((line) => !line.includes("orphan-gap")),
    );
  });
});

test("the SDK's client drives every MCP tool", async () => {
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  // Anything on stdout that is not protocol ends up here.
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: installed, args: ["mcp"], cwd: consumer.root, env }));
  onTestFinished(() => client.close());
  const raw = (name, args = {}) => client.callTool({ name, arguments: args });
  const call = async (name, args) => {
    const { content, structuredContent, isError } = await raw(name, args);
    expect([isError, JSON.parse(content[0].text)]).toEqual([undefined, structuredContent]);
    return structuredContent;
  };

  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => `${name}${annotations.readOnlyHint ? "" : "!"}`).join(" ")).toBe(
    "add! close! lint log! recall review status supersede! trace",
  );
  expect((await call("status")).next.action).toBe("implement");
  expect((await call("recall", { words: "backoff" })).entries[0].id).toBe("retry-backoff");
  expect((await call("trace", { target: "drain-outbox" })).up).toHaveLength(3);
  expect((await call("review")).archived).toMatchObject([{ id: "staging-reset" }]);
  expect(
    (await call("add", { kind: "convention", text: "Staging is reset weekly.", id: "weekly-reset" })).applied,
  ).toBe(true);
  expect((await call("supersede", { id: "staging-reset", by: "weekly-reset" })).by).toBe("weekly-reset");
  expect((await call("close", { id: "retry-jitter", dropped: true })).applied).toBe(true);
  expect(consumer.read((await call("log", { summary: "Tidied up." })).files.at(-1))).toContain(
    "- Created: weekly-reset\n",
  );

  for (const [name, args] of [
    ["add", { kind: "wish", text: "X" }],
    ["lint", { root: "/" }],
    ["close", { id: "no-such-id" }],
    ["trace", {}],
    ["verify", {}],
  ]) {
    expect((await raw(name, args)).isError).toBe(true);
  }
  expect((await call("lint")).summary.errors).toBe(0);
  consumer.replace(CONTINUITY, "serves: payment-outbox", "serves: payment-outbx");
  expect((await call("lint")).summary.errors).toBe(1);
  expect(faults).toEqual([]);
});
