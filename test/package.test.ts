import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ajv } from "ajv";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { installPacked } from "./support/installed.ts";
import { CONTINUITY } from "./support/layer.ts";
import { connect } from "./support/mcp.ts";
import { at, checkout } from "./support/project.ts";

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
  expect(packed.size).toBeLessThan(3e6);
  expect(packed.unpackedSize).toBeLessThan(7e6);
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
  const code = "node_modules/memlint/dist/cli/lint.code";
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

test("the manual's MCP set-up works from a subfolder that is a package of its own", async () => {
  const [, settings] = /```json\n(\{ "mcpServers".*)\n/.exec(at(checkout).read("docs/agents-and-editors.md"));
  consumer.write({ "src/payments/package.json": "{}" });
  const { call } = await connect(consumer.path("src/payments"), JSON.parse(settings).mcpServers.memlint);
  expect((await call("recall", { words: "backoff" })).entries[0].id).toBe("retry-backoff");
});
