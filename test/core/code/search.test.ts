import { describe, expect, test } from "vitest";
import { lint, loadGraph, trace } from "../../../src/index.ts";
import { CONTINUITY, fact, findings } from "../../support/layer.ts";
import { project, repository } from "../../support/project.ts";

const forbidding = (claim) => ({ [CONTINUITY]: fact("no-net", `No network.\n  - forbid: ${claim}`) });
const sources = {
  "src/a.ts": "const größe = fetch(url);\n",
  "src/deep/b c.js": "get(url);\nfetch (url);\n",
  "test/a.ts": "fetch(url);\n",
};

describe("forbid", () => {
  const places = async (claim, make = repository) =>
    (await lint({ root: make({ ...forbidding(claim), ...sources }).root })).findings.map(
      ({ file, line, column }) => `${file}:${line}:${column}`,
    );

  test.each([
    ["`fetch(` in `src/**`", ["src/a.ts:1:15"]],
    ["`/fetch ?\\(/` in `src/**/*.{js,ts}`", ["src/a.ts:1:15", "src/deep/b c.js:2:1"]],
    ["`/\\bFETCH\\s\\(/i` in `src`", ["src/deep/b c.js:2:1"]],
    ["`/\\<gr.ße\\>/` in `src`", ["src/a.ts:1:7"]],
    ["/^(get|fetch)\\(/ in `src`, `test/`", ["src/deep/b c.js:1:1", "test/a.ts:1:1"]],
    ["`fetch` in `**` and `!src/**`", ["test/a.ts:1:1"]],
    ["fetch( in test/*.ts", ["test/a.ts:1:1"]],
    ["`--help` in `src/**`", []],
  ])("%s", async (claim, expected) => expect(await places(claim)).toEqual(expected));

  test("works outside git, and inside it looks only at tracked files", async () => {
    expect(await places("`fetch(` in `src/**`", project)).toEqual(["src/a.ts:1:15"]);
    const repo = repository(forbidding("`fetch(` in `**`"));
    repo.write(sources);
    expect(await findings(repo)).toEqual([]);
  });

  test.each([
    ["/a(/ in `src/**`", "missing closing )"],
    ["/a(?=b)/ in `src/**`", "looks ahead"],
    ["/a\\nb/ in `src/**`", "line break"],
    ["/a|/ in `src/**`", "matches every line"],
    ["`a` in `../other/**`", "leaves the root"],
    ["`a` in `!src/**`", "only take files away"],
    ["`a` in `src`, `!src/**`", "take every file away"],
    ["`nowhere` in `src/**`, `lib/**`", "`lib/**` matches no file"],
    ["`a` in `*.ts`", "write `**/*.ts`"],
    ["any network call", "checks nothing"],
  ])("%s is a dead claim", async (claim, cause) => {
    const { findings: found } = await lint({ root: repository({ ...forbidding(claim), ...sources }).root });
    expect(found).toMatchObject([
      { rule: "dead-claim", severity: "warning", file: CONTINUITY, line: 2, message: expect.stringContaining(cause) },
    ]);
  });

  test("a superseded fact forbids nothing", async () => {
    const continuity = fact("no-net", "No.\n  - forbid: `fetch(` in `**`", { tier: "superseded" });
    expect(await findings(repository({ [CONTINUITY]: continuity, ...sources }))).toEqual([]);
  });
});

test("a layer with no forbid: and no code globs needs no git", () => {
  const noGit = { env: { PATH: "/nonexistent" } };
  const run = (repo) => repo.run(process.execPath, [`${process.cwd()}/dist/cli/memlint.cjs`], noGit);
  expect(run(repository({ [CONTINUITY]: fact("a-b", "See [a](../src/a.ts)."), ...sources })).status).toBe(0);
  expect(run(repository(forbidding("`a` in `**`")))).toMatchObject({
    status: 2,
    stderr: "memlint: This needs git, which is not on the PATH. Install git.\n",
  });
});

describe("code tags and trailers", () => {
  test("only comments are tags", async () => {
    const code =
      'const plan = { serves: "no-such-id" };\n# serves: a-b\n/* Serves: c-d, a-b */\nlog("// serves: no-such-id");\n// nginx serves: pages\n';
    const repo = repository({
      [CONTINUITY]: fact("a-b") + fact("c-d"),
      ".memlint.json": '{ "code": ["src/**"] }',
      "src/a.ts": code,
      "lib/b.ts": "// serves: gone-id\n",
    });
    expect((await loadGraph({ root: repo.root })).edges).toEqual(
      ["a-b", "c-d"].map((to) => ({ from: "src/a.ts", to, type: "implements" })),
    );
    expect(await findings(repo)).toEqual([]);
  });

  test("the trace of a file follows its tag, its commits and the facts that name it", () => {
    const repo = repository("fixtures/demo");
    repo.append("src/payments/retry.ts", "\n");
    repo.commit("Queue unpaid orders\n\nServes: payment-outbox");
    const hash = repo.git("rev-parse", "HEAD").slice(0, 10);
    expect(repo.memlint("trace", "src/payments/retry.ts").stdout).toBe(`src/payments/retry.ts

Why it exists
  implements retry-backoff  [decision] Retries use exponential backoff  memory/continuity.md:21
    serves bp-survive-outages  [gap, open] Checkout survives a payment outage.  memory/continuity.md:38
      serves vision-shop  [vision] Vision — a shop that keeps selling  memory/vision.md:1
  implements payment-outbox  [decision] Unpaid orders wait in an outbox  memory/continuity.md:24
  named by adr-0001  [record] Keep the domain pure  docs/arch-decisions/ADR.md:3

Commits that say what they serve
  ${hash}  [commit] Queue unpaid orders
`);
    expect(
      repo
        .json("trace", "payment-outbox")
        .down.filter(({ depth }) => depth === 1)
        .map(({ id }) => id),
    ).toEqual(["drain-outbox", hash, "2026-05-14-113000", "2026-05-12-101500"]);
  });

  test("a superseded id leads to its successor, and an unknown one to a suggestion", async () => {
    const demo = project("fixtures/demo");
    expect((await trace("retry-fixed", { root: demo.root })).up.map(({ id }) => id)).toEqual([
      "retry-backoff",
      "bp-survive-outages",
      "vision-shop",
    ]);
    expect(demo.memlint("trace", "retry-backof")).toEqual({
      status: 1,
      stdout: "",
      stderr: "memlint: retry-backof is neither an id nor a file. Did you mean retry-backoff?\n",
    });
  });

  test("graph counts coverage, and --all adds the logs", () => {
    const demo = project("fixtures/demo");
    expect(demo.memlint("graph").stdout).toContain("gaps that reach the Vision 2/3\n  gaps with a design 2/3\n");
    const logsIn = ({ nodes }) => nodes.filter(({ kind }) => kind === "log").length;
    expect([logsIn(demo.json("graph")), logsIn(demo.json("graph", "--all"))]).toEqual([0, 8]);
  });
});

describe("10,000 links", () => {
  const ring = (last) =>
    Array.from({ length: 10_000 }, (_, at) =>
      fact(`bp-${at}`, `[ ] (blueprint) Gap → serves: ${at === 9999 ? last : `bp-${at + 1}`}`),
    ).join("");
  const layerOf = (last) =>
    project({
      [CONTINUITY]: ring(last),
      "memory/vision.md": "# V\n\n> <!-- id: vision-shop -->\n",
      "memory/decay-policy.md": "- continuity_max_lines: 99999\n",
    });

  test("in a chain are traced from end to end", async () => {
    const chain = layerOf("vision-shop");
    expect(await findings(chain)).toEqual([]);
    expect(chain.json("trace", "bp-0").up).toHaveLength(10_000);
    expect(chain.memlint("trace", "vision-shop").stdout.split("\n").length).toBeGreaterThan(10_000);
  });

  test("in a cycle are one finding", async () =>
    expect(await findings(layerOf("bp-0"))).toEqual(["trace-cycle bp-0 continuity.md:1"]));
});
