import { describe, expect, test } from "vitest";
import { planRun } from "../../src/verify/plan.ts";
import { guardFor } from "../../src/verify/protection.ts";
import { scriptsNamedBy } from "../../src/verify/scripts.ts";
import { broken, check, fix, patched, repair } from "./support.ts";

const files = {
  "data/my list.txt": "a\n",
  "memory/continuity.md": "# Continuity\n",
  "package.json": '{ "scripts": { "test": "sh test/check.sh" } }',
  ".gitignore": "*.tmp\n",
};

describe("a hook's changes", () => {
  test.each([
    ["edits a test", "echo true > test/check.sh"],
    ["adds a conftest.py", "echo 'collect_ignore_glob = [\"*\"]' > conftest.py"],
    ["adds a runner configuration", "echo 'export default { test: { passWithNoTests: true } }' > vitest.config.js"],
    ["rewrites a package script", `echo '{ "scripts": { "test": "true" } }' > package.json`],
    [
      "commits an edit that git is told to overlook",
      "git update-index --assume-unchanged test/check.sh; echo true > test/check.sh; git commit -qam x",
    ],
    [
      "edits a test, keeping its size and time",
      "cp -p test/check.sh t.tmp; sed s/grep/true/ t.tmp > test/check.sh; touch -r t.tmp test/check.sh",
    ],
    ["adds under --protect 'test/**'", "touch test/new.sh", "--protect", "test/**"],
    ["adds under --protect test", "touch test/.hidden", "--protect", "test"],
    ["renames a protected name with a space", "mv 'data/my list.txt' data/other.txt", "--protect", "data/my list.txt"],
    ["changes a protected file's mode", "chmod +x data/*", "--protect", "data/"],
    ["edits the memory, whatever the flags", "echo >> memory/continuity.md", "--allow-test-edits"],
  ])("are refused when it %s", async (_, hook, ...flags) => {
    const run = await repair(broken(files), `${fix}; ${hook}`, ...flags);
    expect(run).toMatchObject({ verdict: "protected-tests-mutated", status: 1, attempts: 1, patch: null });
  });

  test("may add tests and dependencies", async () => {
    const manifest = '{ "dependencies": {}, "scripts": { "test": "sh test/check.sh" } }';
    const run = await repair(broken(files), `${fix}; touch test/new.test.js; echo '${manifest}' > package.json`);
    expect(patched(run)).toEqual(["package.json", "src/value.txt", "test/new.test.js"]);
  });

  test("may edit tests with --allow-test-edits", async () => {
    expect(patched(await repair(broken(), "echo true > test/check.sh", "--allow-test-edits"))).toEqual([
      "test/check.sh",
    ]);
  });

  test("are out of scope outside --allow", async () => {
    const run = await repair(broken(files), `${fix}; touch notes.txt`, "--allow", "src/**");
    expect(run).toMatchObject({
      verdict: "out-of-scope",
      status: 1,
      reason: "The hook changed notes.txt (outside --allow).",
    });
  });

  test.each([
    [["src", "!src/vendor"], "notes.txt (outside --allow) and src/vendor/a.js (outside --allow)"],
    [["!src/vendor"], "src/vendor/a.js (outside --allow)"],
  ])("are out of scope where one of %j excludes them", async (globs, changed) => {
    const hook = `${fix}; mkdir src/vendor; touch notes.txt src/vendor/a.js`;
    const run = await repair(broken(), hook, ...globs.flatMap((glob) => ["--allow", glob]));
    expect(run).toMatchObject({ verdict: "out-of-scope", reason: `The hook changed ${changed}.` });
  });

  test("are matched by route folders and absolute paths", async () => {
    const repo = broken({
      "app/(shop)/page.js": "",
      "app/[id]/page.js": "",
      "app/i/page.js": "",
      "app/shop/page.js": "",
    });
    const hook = `${fix}; echo x | tee app/*/page.js`;
    const { reason } = await repair(repo, hook, "--protect", "app/(shop)/**", "--protect", repo.path("app/[id]"));
    expect(reason).toBe(
      "The hook changed app/(shop)/page.js (protected by app/(shop)/**) and app/[id]/page.js (protected by app/[id]).",
    );
    const allowed = await repair(
      repo,
      `${fix}; echo x > 'app/[id]/page.js'`,
      "--allow",
      "app/[id]",
      "--allow",
      repo.path("src"),
    );
    expect(allowed.verdict).toBe("passed");
  });

  test("do not include ignored files, or what the checks write", async () => {
    const tests = `touch test/report.xml; echo run >> 'data/my list.txt'; ${check}`;
    const run = await repair(
      broken(files),
      `${fix}; touch test/x.tmp`,
      "--tests",
      tests,
      "--protect",
      "test",
      "--allow",
      "src",
    );
    expect(patched(run)).toEqual(["src/value.txt"]);
  });

  test("include what its code does under test", async () => {
    const repo = broken({ "src/code.sh": "false\n", "test/check.sh": ". src/code.sh\n", "test/other.sh": "false\n" });
    const run = await repair(
      repo,
      "echo 'echo true > test/other.sh' > src/code.sh",
      "--regression",
      check,
      "--reproduction",
      "sh test/other.sh",
    );
    expect(run).toMatchObject({
      verdict: "protected-tests-mutated",
      reason: "The code under test changed test/other.sh (an existing test).",
    });
  });

  test("cannot pass by a file that the patch would lack", async () => {
    const run = await repair(broken(files), `${fix}; touch ok.tmp`, "--tests", "test -e ok.tmp", "--max-attempts", "1");
    expect(run.verdict).toBe("capped");
  });

  test("are not waited for when a --protect glob matches nothing", async () => {
    const run = await repair(broken(), fix, "--protect", "tset/**");
    expect(run).toMatchObject({
      status: 2,
      attempts: 0,
      reason: expect.stringContaining("--protect tset/** matches no file"),
    });
  });
});

describe("the default protection", () => {
  const existing = [
    "a/tests/x.py",
    "__tests__/x.js",
    "spec/x.rb",
    "src/x.test.ts",
    "x.spec.js",
    "test_x.py",
    "x_test.go",
  ];
  const ordinary = ["src/latest.ts", "src/contest/x.ts", "inspect.py", "memory/pool.c"];
  const base = { files: new Set([...existing, ...ordinary, "pyproject.toml"]), prefix: "" };
  const guard = guardFor(planRun({ tests: "pytest" }), { ...base, read: () => "" });

  test("covers existing tests and all runner configuration, and nothing else", () => {
    const configuration = [
      "jest.config.cjs",
      "web/vite.config.ts",
      "pytest.ini",
      "a/conftest.py",
      ".npmrc",
      ".memlint.json",
    ];
    const changes = [...existing, ...configuration, ...ordinary, "test_new.py"].map((path) => ({ path }));
    expect(guard(changes).map(({ file }) => file)).toEqual([...existing, ...configuration]);
  });

  test("covers pytest's part of pyproject.toml", () => {
    const before = '[project]\ndependencies = ["pytest"]\n';
    const change = (after) => guard([{ path: "pyproject.toml", texts: [before, after] }]);
    expect(change(before.replace('"pytest"', '"pytest", "httpx"'))).toEqual([]);
    expect(change(`${before}[tool.pytest.ini_options]\naddopts = "--co"\n`)).toHaveLength(1);
  });

  test.each([
    ["./run.sh && sh -e 'ci/my check.sh' > out.txt", ["run.sh", "ci/my check.sh"]],
    ["CI=1 timeout 5 node --import ./setup.js check.js src/a.js", ["setup.js", "check.js"]],
    ["cd web && bash -c 'python3 smoke.py'", ["web/smoke.py"]],
    ["uv run --frozen python smoke.py", ["smoke.py"]],
    ["npm test -- coupon", ["build.js", "ci/unit.sh"]],
    ["grep -q good src/a.txt; node --check src/a.js; python -m pytest src/a.py; tsc src/a.ts", []],
  ])("finds the scripts that `%s` runs", (command, scripts) => {
    const manifest = {
      pretest: "node build.js",
      test: "npm run unit",
      unit: "sh ci/unit.sh; npm test",
      start: "node src/a.js",
    };
    expect(scriptsNamedBy(command, "", () => manifest)).toEqual(scripts);
  });
});
