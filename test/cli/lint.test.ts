import { chmodSync, mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rules } from "../../rules/index.ts";
import { CONTINUITY, fact, layer, logFile } from "../support/layer.ts";
import { at, bin, project, repository } from "../support/project.ts";

describe("the text format", () => {
  test("is one line when all is well", () => {
    expect(layer({ [CONTINUITY]: fact("a-b") }).memlint()).toEqual({
      status: 0,
      stdout: "No findings in 1 live fact, 0 archived and 0 logs.\n",
      stderr: "",
    });
  });

  test("puts errors first, and folds housekeeping unless asked", () => {
    const demo = repository("fixtures/demo");
    demo.replace(CONTINUITY, "serves: retry-fixed", "serves: retry-fixd");
    expect(demo.memlint()).toEqual({
      status: 1,
      stderr: "",
      stdout: `memory/continuity.md:46:52  error  broken-trace
  retry-jitter serves retry-fixd, which does not exist. Did you mean retry-fixed?
  46 │ - [ ] **Add jitter to the retry delay.** → serves: retry-fixd
     │                                                    ^

memory/continuity.md:40:1  warning  orphan-gap
  The gap bp-offline-basket serves nothing. Add \`→ serves: vision-shop\`, or drop the gap.
  40 │ - [ ] (blueprint) **The basket works offline.**

warning  overdue ×1: staging-reset. \`memlint review --apply\` archives those that it can move.
1 error, 2 warnings in 12 live facts, 1 archived and 8 logs.
`,
    });
    expect(demo.memlint("--verbose").stdout).toContain(
      "staging-reset has not been used for 6 logs (archive_window is 5).",
    );
  });

  test("lets no control code through", () => {
    const text = "[ ] \x1b[2J\x1b]0;title\x07Evil\u202e → serves: no-such-id";
    const evil = layer({ [CONTINUITY]: fact("a-b", text), [logFile(1)]: `${text}\n` });
    for (const command of [
      ["lint"],
      ["graph"],
      ["trace", "a-b"],
      ["status"],
      ["recall", "evil"],
      ["review"],
      ["close", "a-b", "--dry-run"],
    ]) {
      const { stdout } = evil.memlint(...command);
      expect(stdout).toMatch(/a-b|Evil/);
      expect(["\x1b", "\x07", "\u202e"].filter((code) => stdout.includes(code))).toEqual([]);
    }
  });
});

describe("flags", () => {
  test("decide whether warnings fail, and which rules run", () => {
    const demo = project("fixtures/demo");
    const statuses = [
      [],
      ["--strict"],
      ["--max-warnings", "2"],
      ["--max-warnings", "3"],
      ["--strict", "--rule", "format"],
    ].map((flags) => demo.memlint(...flags).status);
    expect(statuses).toEqual([0, 1, 1, 0, 0]);
    expect(demo.json("--rule", "decay", "--rule", "orphan-gap").findings.map(({ rule }) => rule)).toEqual([
      "overdue",
      "orphan-gap",
    ]);
  });

  test("JSON has the documented shape, and --output takes it", () => {
    const demo = project("fixtures/demo");
    expect(demo.memlint("--format", "json", "--rule", "orphan-gap", "--output", "out.json").stdout).toBe("");
    expect(JSON.parse(demo.read("out.json"))).toEqual({
      version: 1,
      summary: { live: 12, archived: 1, sessions: 8, errors: 0, warnings: 1, infos: 0 },
      findings: [
        {
          rule: "orphan-gap",
          severity: "warning",
          id: "bp-offline-basket",
          message: expect.any(String),
          file: CONTINUITY,
          line: 40,
          column: 1,
          fixable: false,
          related: [],
        },
      ],
    });
  });

  test("the configuration sets severities", () => {
    const demo = project("fixtures/demo");
    demo.write({
      ".memlint.json":
        '\uFEFF{ "rules": { "overdue": "error", "orphan-gap": "off", "serves-superseded": "info" } }\r\n',
    });
    expect(demo.json().summary).toMatchObject({ errors: 1, warnings: 0, infos: 1 });
  });

  test("--no-cache leaves no cache, and there is none outside git", () => {
    const repo = repository("fixtures/demo");
    repo.memlint("--no-cache");
    expect(repo.run("ls", [".git/memlint"]).status).not.toBe(0);
    const demo = project("fixtures/demo");
    const before = demo.snapshot();
    demo.memlint();
    expect(demo.snapshot()).toEqual(before);
  });

  test("explain prints a page or the list, with no layer", () => {
    const empty = project();
    expect(empty.memlint("explain", "overdue").stdout).toMatch(/^# overdue \(decay: warning\)\n\nA live fact/);
    expect(empty.json("explain").rules).toHaveLength(rules.length);
  });

  test("--scan-files needs no layer", () => {
    const folder = project({ "a b.txt": `ok\n${["api", "key"].join("_")} = "Xk29fQ7wLm48Zr"\n`, "clean.txt": "ok\n" });
    expect(folder.memlint("--scan-files", "clean.txt").status).toBe(0);
    expect(folder.json("--scan-files", "clean.txt", "a b.txt").findings).toMatchObject([
      { rule: "secret-material", file: "a b.txt", line: 2 },
    ]);
  });
});

describe("what cannot run exits 2 with the cause", () => {
  test.each([
    [["--root", "typo"], {}, "There is no memory/continuity.md in typo."],
    [["--root", "memory"], {}, "--root takes the folder that holds memory/"],
    [["--stric"], {}, "Did you mean --strict?"],
    [["lnit"], {}, "unknown command"],
    [["--format", "xml"], {}, "Allowed choices"],
    [["--max-warnings", "-1"], {}, "whole number"],
    [["--rule", "overdu"], {}, "Did you mean overdue?"],
    [["explain", "nothing-like-it"], {}, "`memlint explain` lists them"],
    [["--output", "no/such/file"], {}, "Cannot write --output"],
    [["--scan-files", "gone.txt"], {}, "Cannot scan gone.txt"],
    [[], { ".memlint.json": '{\n"preset": "strict",\n}' }, ".memlint.json:3 is not valid JSON"],
    [[], { ".memlint.json": '{\n"rule": {} }' }, '.memlint.json:2: "rule" is not a setting. Did you mean rules?'],
    [[], { ".memlint.json": '{ "rules": { "orphan-gaps": "off" } }' }, "Did you mean orphan-gap?"],
    [
      [],
      { ".memlint.json": '{ "rules": { "overdue": "warn" } }' },
      'rules.overdue must be one of "off", "info", "warning", "error"',
    ],
    [[], { ".memlint.json": '{ "code": "src" }' }, "code must be an array"],
    [[], { ".memlint-baseline.json": '{ "version": 2 }' }, "--write-baseline"],
  ])("%j %j", (args, files, cause) => {
    const { status, stdout, stderr } = layer(files).memlint(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

describe("running", () => {
  test("finds the root from below, through a symlink, in a path with spaces", () => {
    const folder = project({ [`my shop/${CONTINUITY}`]: fact("a-b"), "my shop/src/deep/a.ts": "" });
    symlinkSync(bin, folder.path("link"));
    expect(at(folder.path("my shop/src/deep")).run(folder.path("link"), []).stdout).toContain("1 live fact");
  });

  test("writes all of a long result into a slow pipe, and survives a closed one", () => {
    const many = layer({
      [CONTINUITY]: Array.from({ length: 900 }, (_, at) => fact(`fact-${at}`, "[ ] X → serves: no-such-id")).join(""),
    });
    const piped = (reader) =>
      many.run("bash", ["-c", `"$0" "$1" | ${reader}; echo "\${PIPESTATUS[0]}"`, process.execPath, bin]);
    const whole = many.memlint().stdout;
    expect(whole.length).toBeGreaterThan(2 * 65536);
    expect(piped("(sleep 0.5; cat)").stdout).toBe(`${whole}1\n`);
    expect(piped("head -1")).toMatchObject({ stdout: `${whole.split("\n")[0]}\n1\n`, stderr: "" });
  });

  test("gives the same bytes in any locale and time zone", () => {
    const demo = project("fixtures/demo");
    const under = (env) => demo.run(process.execPath, [bin, "graph", "--all"], { env }).stdout;
    expect(under({ LC_ALL: "tr_TR.UTF-8", TZ: "Pacific/Kiritimati" })).toBe(under({ LC_ALL: "C", TZ: "UTC" }));
  });
});

describe("hostile files", () => {
  const smallHeap = (folder) =>
    JSON.parse(
      folder.run(process.execPath, ["--max-old-space-size=512", bin, "--format", "json"], { timeout: 30_000 }).stdout,
    ).findings;
  const refused = (cause) => [{ rule: "unreadable-file", message: expect.stringContaining(cause) }];

  test.each([
    ["nested quotes", `${">".repeat(5000)} x\n`, "nested more than"],
    ["nested lists", `${"- ".repeat(5000)}x\n`, "nested more than"],
    [
      "a staircase of lists",
      Array.from({ length: 3000 }, (_, at) => `${" ".repeat(at * 2)}- x\n`).join(""),
      "nested more than",
    ],
    ["brackets", `${"[".repeat(40_000)}](x)\n`, "brackets"],
    ["one endless item", `- x\n${"  - y\n".repeat(100_000)}`, "more than 5000 lines"],
    ["the columns of a table", `${"|a".repeat(100_000)}|\n${"|-".repeat(100_000)}|\n`, "more than 200 columns"],
    ["an endless line", `ghp_${"a".repeat(6e6)}`, "line 1 is longer"],
    ["endless blank lines", "\n".repeat(2e7), "more than 500000 lines"],
    ["footers in one block", `- x\n${"  <!-- id: a-b -->\n".repeat(1000)}`, "more than 20 footers"],
  ])("%s are refused", (_, text, cause) =>
    expect(smallHeap(layer({ [CONTINUITY]: text }))).toMatchObject(refused(cause)),
  );

  test("a huge file, a FIFO and links that lead out or nowhere are refused, and not read", () => {
    const outside = project({ "private.md": fact("private-fact") });
    const folder = layer({ [logFile(1)]: "" });
    truncateSync(folder.path(logFile(1)), 2 ** 31);
    folder.run("mkfifo", [logFile(2)]);
    symlinkSync(outside.path("private.md"), folder.path(logFile(3)));
    symlinkSync("gone.md", folder.path(logFile(4)));
    symlinkSync(".", folder.path("memory/loop"));
    expect(smallHeap(folder)).toMatchObject(
      ["larger than 32 MB", "not a regular file", "leaves the repository", "leads nowhere"].flatMap(refused),
    );
    symlinkSync(outside.root, folder.path("memory/archive"));
    expect(folder.memlint()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("memory/archive is a symbolic link that leaves"),
    });
  });

  test("a link inside the repository is followed, on disk and in the index", () => {
    const repo = repository({ "notes/state.md": fact("a-b") });
    mkdirSync(repo.path("memory"));
    symlinkSync("../notes/state.md", repo.path(CONTINUITY));
    repo.git("add", "-A");
    expect([repo.json().summary.live, repo.json("--staged").summary.live]).toEqual([1, 1]);
  });

  test("what a sparse checkout hides is not taken for absent", () => {
    const repo = repository("fixtures/demo");
    repo.git("sparse-checkout", "set", "memory", "src");
    expect(repo.memlint("review", "--apply")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("ADR.md:1: memlint cannot read this file: a sparse checkout"),
    });
  });

  test("a cache that cannot be written changes nothing", () => {
    const repo = repository("fixtures/demo");
    const expected = repo.memlint("--no-cache");
    repo.write({ ".git/memlint": "" });
    chmodSync(repo.path(".git/memlint"), 0o444);
    expect(repo.memlint()).toEqual(expected);
  });
});
