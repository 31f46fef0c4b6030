import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import MarkdownIt from "markdown-it";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { installedGuards } from "../../src/init/host/guards.ts";
import { init } from "../../src/init/init.ts";
import { brokenLink, continuity, fact, layer, link, pathWithoutMemlint, withMemlint } from "../support/guarded.ts";
import { pack } from "../support/installed.ts";
import { bin, checkout, installed, project } from "../support/project.ts";
import { sarifErrors } from "../support/sarif.ts";

const manifestFor = (memlint) => JSON.stringify({ devDependencies: { memlint } });
const url = "https://example.com/memlint-0.2.0.tgz";
const noCommit = "0".repeat(40);

/** The shell steps of the job that `init` writes for the layer in `folder`: the install, then the lint. */
async function stepsOf(repo, forge, { folder = "", from } = {}) {
  const { files } = await init({ root: repo.path(folder), ci: forge, from });
  const written = parse(repo.read(join(folder, files.at(-1).file)));
  if (forge === "github") return written.jobs.memlint.steps.flatMap(({ run }) => run ?? []);
  const [{ before_script, script }] = Object.values(written);
  return [...before_script, ...script];
}

/** A fresh clone, and a way to run steps in it as each forge does. Programs in `tools/bin` come first on the `PATH`. */
function runner(origin, forge) {
  const [clone, tools] = [project(), project({ summary: "" })];
  clone.git("clone", "-q", origin.root, ".");
  const defaults = {
    PATH: tools.path("bin") + delimiter + pathWithoutMemlint,
    npm_config_prefix: tools.root,
    npm_config_offline: "true",
    GITHUB_BASE_REF: "",
    GITHUB_STEP_SUMMARY: tools.path("summary"),
    CI_DEFAULT_BRANCH: "main",
    CI_PROJECT_DIR: clone.root,
    CI_MERGE_REQUEST_DIFF_BASE_SHA: "",
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: "",
  };
  // GitHub gives each step a shell of its own, and GitLab gives them all one.
  const run = (steps, variables = {}) => {
    const script = steps.map((step) => (forge === "github" ? `(\n${step}\n)` : step)).join("\n");
    return clone.run("bash", ["-eo", "pipefail", "-c", script], { env: { ...defaults, ...variables } });
  };
  return { clone, tools, run };
}

const events = {
  github: {
    "pull request": () => ({ GITHUB_BASE_REF: "main" }),
    "merge queue": (base) => ({ QUEUE_BASE: base }),
    push: (base) => ({ BEFORE: base }),
  },
  gitlab: {
    "pull request": (base) => ({ CI_MERGE_REQUEST_DIFF_BASE_SHA: base }),
    branch: () => ({ CI_COMMIT_BRANCH: "work", CI_COMMIT_BEFORE_SHA: noCommit }),
    push: (base) => ({ CI_COMMIT_BRANCH: "main", CI_COMMIT_BEFORE_SHA: base }),
  },
};

describe("with the real tarball", () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "memlint-packed-")));
  let tarball = "";
  beforeAll(() => {
    tarball = join(folder, pack(folder).filename);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  const uninstallable = JSON.stringify({
    scripts: { preinstall: "exit 1" },
    devEngines: { packageManager: { name: "pnpm" } },
    dependencies: { gone: "file:gone.tgz" },
    devDependencies: { memlint: "file:vendor/memlint.tgz" },
  });

  test.each([
    ["github", "dependencies that cannot be installed", { "the shop/package.json": uninstallable }],
    ["gitlab", "dependencies that cannot be installed", { "the shop/package.json": uninstallable }],
    ["github", "no package.json", {}],
  ])("the %s job marks a planted fault in a repository with %s", async (forge, name, files) => {
    const file = join("the shop", continuity);
    const origin = withMemlint({ [file]: layer, ...files });
    const vendored = origin.path("the shop/vendor/memlint.tgz");
    cpSync(tarball, vendored);
    const from = name === "no package.json" ? vendored : undefined;
    const steps = await stepsOf(origin, forge, { folder: "the shop", from });
    origin.commit();
    const { clone, run } = runner(origin, forge);
    const event = events[forge]["pull request"](clone.git("rev-parse", "HEAD").trim());
    clone.append(file, brokenLink);
    clone.commit();

    const { status, stdout } = run(steps, event);
    expect(status).toBe(1);
    if (forge === "github")
      expect(stdout).toMatch(/^::error file=the shop\/memory\/continuity.md,line=8,.*bp-nowhere/m);
    else
      expect(JSON.parse(clone.read("gl-code-quality-report.json"))).toContainEqual(
        expect.objectContaining({ check_name: "broken-trace", location: { path: file, lines: { begin: 8 } } }),
      );
    expect(clone.git("status", "--short", "--ignored", "the shop")).toBe("");
  });
});

describe("what the job asks npm for", () => {
  /** Runs the install step with an npm that only prints its last argument. */
  function requested(origin, [install]) {
    origin.commit();
    const { tools, run } = runner(origin, "github");
    tools.write({ "bin/npm": '#!/bin/sh\nfor last; do :; done\nprintf %s "$last"\n' });
    tools.run("chmod", ["+x", "bin/npm"]);
    return run([install]);
  }

  test.each([
    [url, url],
    [`${url}?ref=main&raw=1`, `${url}?ref=main&raw=1`],
    ["https://git.example.com/m.git#v1", "git+https://git.example.com/m.git#v1"],
    ["git@git.example.com:o/m.git", "git+ssh://git@git.example.com/o/m.git"],
    ["github:o/m#v1", "github:o/m#v1"],
  ])("--from %s wins over package.json", async (from, source) => {
    const origin = withMemlint({ [continuity]: layer, "package.json": manifestFor("^0.2.0") });
    expect(requested(origin, await stepsOf(origin, "github", { from })).stdout).toBe(source);
  });

  test.each([
    ["vendor/it's 0.3.tgz", "file:vendor/it's 0.3.tgz"],
    ["file:./memlint.tgz", "file:./memlint.tgz"],
    ["https://git.example.com/m.git#v1", "git+https://git.example.com/m.git#v1"],
    ["github:o/m#v1", "github:o/m#v1"],
    ["latest", ""],
    ["npm:memlint@1", ""],
    [undefined, ""],
  ])("package.json later changes to %s", async (changed, source) => {
    const origin = withMemlint({ [continuity]: layer, "package.json": `\uFEFF${manifestFor(url)}` });
    const steps = await stepsOf(origin, "github");
    origin.write({ "package.json": `\uFEFF${manifestFor(changed)}` });
    expect(requested(origin, steps)).toMatchObject({ status: source ? 0 : 2, stdout: source });
  });

  test.each([
    ["memlint", "--from takes"],
    ["memlint@latest", "--from takes"],
    ["npm:memlint", "--from takes"],
    ["https://someone@example.com/m.tgz", "holds a login"],
    ["https://example.com/m.tgz?private_token=x", "holds a login"],
    ["$[[ inputs.x ]].tgz", "cannot be named safely"],
    [undefined, "package.json gives no path or URL"],
  ])("--from %s is refused beside a version range, and nothing is written", async (from, message) => {
    const repo = withMemlint({ "package.json": manifestFor("^0.2.0") });
    await expect(init({ root: repo.root, ci: "github", from })).rejects.toThrow(message);
    expect(Object.keys(repo.snapshot())).toEqual([".gitignore", "package.json"]);
  });

  test.each([
    ["file:m.tgz", { "m.tgz": "" }, []],
    ["file:m.tgz", { "m.tgz": "", ".gitignore": "*.tgz\n" }, ["git ignores"]],
    ["file:m.tgz", {}, ["is missing"]],
    ["file:../m.tgz", {}, ["outside the repository"]],
  ])("a tarball that a clone would lack is pointed out: %s with %j", async (source, files, problems) => {
    const repo = withMemlint({ [continuity]: layer, "package.json": manifestFor(source), ...files });
    const { steps } = await init({ root: repo.root, ci: "github" });
    expect(steps.map(({ message }) => message)).toEqual(problems.map((text) => expect.stringContaining(text)));
  });
});

test.skipIf(!installed("actionlint"))("the workflow passes actionlint, with the manual's SARIF steps too", async () => {
  const repo = withMemlint({ [continuity]: layer, "package.json": manifestFor(url) });
  await stepsOf(repo, "github");
  const [, sarif] = /```yaml\n([^`]*upload-sarif[^`]*)```/.exec(
    readFileSync(join(checkout, "docs/hook-and-ci.md"), "utf8"),
  );
  repo.append(".github/workflows/memlint.yml", sarif.replace(/^(?=.)/gm, "      "));
  expect(repo.run("actionlint", [])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("GitLab runs the job for merge requests and branches, in one pipeline with the other jobs", async () => {
  const repo = withMemlint({ [continuity]: layer });
  await stepsOf(repo, "gitlab", { from: url });
  const { memlint, workflow } = parse(repo.read(".gitlab-ci.yml"));
  expect(memlint.rules).toEqual([{ if: '$CI_PIPELINE_SOURCE == "merge_request_event"' }, { if: "$CI_COMMIT_BRANCH" }]);
  expect(workflow.rules.map(({ when }) => when)).toEqual(["never", "always"]);
});

test.each([
  ["build:\n  script: make\n", ["include", "workflow"]],
  ["workflow:\n  rules:\n    - if: $CI_COMMIT_BRANCH\n", ["include"]],
  ["build:\n  script: make\n  only: [merge_requests]\n", ["include"]],
])("the GitLab pipeline %j is kept, and the printed lines include the job", async (pipeline, keys) => {
  const repo = withMemlint({ [continuity]: layer, ".gitlab-ci.yml": pipeline });
  const { files, steps } = await init({ root: repo.root, ci: "gitlab", from: url });
  expect(files).toEqual([{ action: "create", file: ".gitlab/ci/memlint.yml" }]);
  expect([repo.read(".gitlab-ci.yml"), installedGuards(repo.root).ci]).toEqual([pipeline, false]);
  expect(Object.keys(parse(steps[0].lines.join("\n")))).toEqual(keys);
  repo.append(".gitlab-ci.yml", steps[0].lines.join("\n"));
  expect(parse(repo.read(".gitlab-ci.yml")).include).toEqual([{ local: files[0].file }]);
  expect(installedGuards(repo.root).ci).toBe(true);
});

test.each(["github", "gitlab"])("each layer of a repository gets its own %s job, once", async (ci) => {
  const repo = withMemlint({ [continuity]: layer, [`a: b/${continuity}`]: layer, "package.json": manifestFor(url) });
  const guarded = () => ["", "a: b"].map((folder) => installedGuards(repo.path(folder)).ci);
  await init({ root: repo.path("a: b"), ci });
  expect(guarded()).toEqual([false, true]);
  expect((await init({ root: repo.path("a: b"), ci })).files).toEqual([]);
  expect((await init({ root: repo.root, ci })).files).toHaveLength(1);
});

test("a workflow that already lints is enough", () => {
  const repo = withMemlint({
    [continuity]: layer,
    ".github/workflows/test.yml": "      - run: memlint lint --strict\n",
  });
  expect(repo.memlint("init", "--ci", "github").stdout).toBe("Nothing to add.\n");
});

/** The job's lint step, in a clone of a layer that has an old error. */
async function lintStep(forge, event) {
  const origin = withMemlint({ [continuity]: layer + brokenLink });
  const [, step] = await stepsOf(origin, forge, { from: url });
  origin.commit();
  const { clone, tools, run } = runner(origin, forge);
  link(tools, "bin/memlint", bin);
  const base = clone.git("rev-parse", "HEAD").trim();
  return { clone, tools, run: (since = base) => run([step], events[forge][event](since)) };
}

test.each(Object.entries(events).flatMap(([forge, kinds]) => Object.keys(kinds).map((event) => [forge, event])))(
  "the %s job for a %s fails only for new damage",
  async (forge, event) => {
    const { clone, run } = await lintStep(forge, event);
    clone.append(continuity, fact("name-things", "Name things well."));
    clone.commit();
    expect(run()).toMatchObject({ status: 0 });
    if (event === "push")
      expect(run(noCommit)).toMatchObject({ status: 1, stdout: expect.stringContaining("bp-nowhere") });

    clone.append(continuity, fact("use-locks", "Use locks. → serves: bp-elsewhere"));
    clone.commit();
    expect(run()).toMatchObject({ status: 1, stdout: expect.stringContaining("bp-elsewhere") });
  },
);

test("the summary on GitHub's page is short, ends with the totals, and shows memory as plain text", async () => {
  const { clone, tools, run } = await lintStep("github", "pull request");
  for (let n = 0; n < 30; n++) clone.append(continuity, fact(`rule-${n}`, `<img src=x> ${n} → serves: bp-gone-${n}`));
  clone.commit();
  expect(run().status).toBe(1);
  const blocks = new MarkdownIt({ html: true }).parse(tools.read("summary"), {});
  expect(blocks.map(({ type }) => type)).toEqual(["code_block"]);
  expect(blocks[0].content).toMatch(/<img src=x>.*\n\.\.\.\n30 errors[^\n]*\n$/s);
  expect(blocks[0].content.split("\n").length).toBeLessThan(45);
});

test("real SARIF is valid, and a finding keeps its fingerprint when lines are added above it", () => {
  const repo = withMemlint({ [continuity]: layer + brokenLink });
  const report = (format) => JSON.parse(repo.memlint("lint", "--format", format).stdout);
  const state = () => {
    const [log, issues] = [report("sarif"), report("gitlab")];
    expect(sarifErrors(log)).toEqual([]);
    const { locations, partialFingerprints } = log.runs[0].results.find(({ ruleId }) => ruleId === "broken-trace");
    const { fingerprint } = issues.find(({ check_name }) => check_name === "broken-trace");
    return { line: locations[0].physicalLocation.region.startLine, partialFingerprints, fingerprint };
  };
  const before = state();
  repo.write({ [continuity]: layer + fact("name-things", "Name things well.") + brokenLink });
  expect(state()).toEqual({ ...before, line: before.line + 3 });
});
