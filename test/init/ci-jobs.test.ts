import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { installedGuards } from "../../src/init/host/guards.ts";
import { brokenLink, continuity, fact, layer, link, withMemlint } from "../support/guarded.ts";
import { at, bin, installed, project } from "../support/project.ts";
import { sarifErrors } from "../support/sarif.ts";

const manifest = '{ "devDependencies": { "memlint": "file:../memlint" } }';
const from = (url) => ["--from", url];

function job(repo, forge, args = []) {
  const { file } = repo.json("init", "--ci", forge, ...args).files.at(-1);
  return parse(repo.read(file));
}

describe.each([
  ["npm", { "package.json": manifest, "package-lock.json": "" }, [], "npm ci", "node_modules/.bin/memlint lint"],
  ["no lockfile", { "package.json": `\uFEFF${manifest}` }, [], "npm install", "node_modules/.bin/memlint lint"],
  [
    "pnpm",
    { "package.json": manifest, "pnpm-lock.yaml": "" },
    [],
    "pnpm install --frozen-lockfile",
    "pnpm exec memlint lint",
  ],
  [
    "yarn",
    { "package.json": manifest, "yarn.lock": "" },
    [],
    "yarn install --frozen-lockfile",
    "yarn run memlint lint",
  ],
  [
    "a workspace",
    { "a: b/package.json": manifest, "package-lock.json": "" },
    [],
    "cd './a: b'\nnpm ci",
    "npm exec --no -- memlint lint --root .",
  ],
  [
    "a URL",
    {},
    from("https://git.example.com/m.git#v1"),
    "--install-links 'git+https://git.example.com/m.git#v1'",
    "memlint lint",
  ],
  [
    "an SSH address",
    {},
    from("git@git.example.com:o/m.git"),
    "--install-links git+ssh://git@git.example.com/o/m.git",
    "memlint lint",
  ],
])("with %s", (name, files, args, install, lint) => {
  const setUp = () => {
    const repo = withMemlint(files);
    return { repo, root: name === "a workspace" ? at(repo.path("a: b")) : repo };
  };

  test("both jobs install memlint and run it", () => {
    const { root } = setUp();
    expect(installedGuards(root.root).ci).toBe(false);
    const { steps } = job(root, "github", args).jobs.memlint;
    expect(installedGuards(root.root).ci).toBe(true);
    const [{ before_script, script }] = Object.values(job(root, "gitlab", args));
    for (const text of [steps[2].run, before_script[0]]) expect(text).toContain(`${install}\n`);
    for (const text of [steps[3].run, script[0]]) expect(text).toContain(`\n${lint} --format`);
  });

  test.skipIf(!installed("actionlint"))("the workflow passes actionlint", () => {
    const { repo, root } = setUp();
    job(root, "github", args);
    expect(repo.run("actionlint", [])).toEqual({ status: 0, stdout: "", stderr: "" });
  });
});

test("an existing GitLab pipeline is kept, and the printed lines include the job", () => {
  const pipeline = "build:\n  script: make\n";
  const repo = withMemlint({ [continuity]: layer, "package.json": manifest, ".gitlab-ci.yml": pipeline });
  const { files, steps } = repo.json("init", "--ci", "gitlab");
  expect(files).toEqual([{ action: "create", file: ".gitlab/ci/memlint.yml" }]);
  expect([repo.read(".gitlab-ci.yml"), installedGuards(repo.root).ci]).toEqual([pipeline, false]);
  repo.append(".gitlab-ci.yml", steps[0].lines.join("\n"));
  expect(parse(repo.read(".gitlab-ci.yml")).include).toEqual([{ local: files[0].file }]);
  expect(installedGuards(repo.root).ci).toBe(true);
});

test("a workflow that already lints is enough", () => {
  const repo = withMemlint({
    [continuity]: layer,
    ".github/workflows/test.yml": "      - run: memlint lint --strict\n",
  });
  expect(repo.memlint("init", "--ci", "github").stdout).toBe("Nothing to add.\n");
});

const noCommit = "0".repeat(40);
const runners = {
  github: {
    script: ({ jobs }) => jobs.memlint.steps[3].run,
    "pull request": () => ({ GITHUB_BASE_REF: "main", BEFORE: "" }),
    push: (base) => ({ GITHUB_BASE_REF: "", BEFORE: base }),
  },
  gitlab: {
    script: (pipeline) => Object.values(pipeline)[0].script[0],
    "pull request": (base) => ({ CI_MERGE_REQUEST_DIFF_BASE_SHA: base }),
    branch: () => ({ CI_COMMIT_BRANCH: "work", CI_COMMIT_BEFORE_SHA: noCommit }),
    push: (base) => ({ CI_COMMIT_BRANCH: "main", CI_COMMIT_BEFORE_SHA: base }),
  },
};

test.each([
  ["github", "pull request"],
  ["github", "push"],
  ["gitlab", "pull request"],
  ["gitlab", "branch"],
  ["gitlab", "push"],
])("the %s job for a %s fails only for new damage", (forge, event) => {
  const file = join("the shop", continuity);
  const origin = withMemlint({ [file]: layer + brokenLink, "package.json": manifest });
  const script = runners[forge].script(job(at(origin.path("the shop")), forge));
  origin.commit();
  const clone = project();
  clone.git("clone", "-q", origin.root, ".");
  link(clone, "node_modules/.bin/memlint", bin);
  const run = (base) => {
    const defaults = { CI_DEFAULT_BRANCH: "main", CI_PROJECT_DIR: clone.root, CI_MERGE_REQUEST_DIFF_BASE_SHA: "" };
    const env = { ...defaults, CI_MERGE_REQUEST_TARGET_BRANCH_SHA: "", ...runners[forge][event](base) };
    return clone.run("bash", ["-eo", "pipefail", "-c", script], { env });
  };
  const base = clone.git("rev-parse", "HEAD").trim();

  clone.append(file, fact("name-things", "Name things well."));
  clone.commit();
  expect(run(base)).toMatchObject({ status: 0 });
  if (event === "push")
    expect(run(noCommit)).toMatchObject({ status: 1, stdout: expect.stringContaining("bp-nowhere") });

  clone.append(file, fact("use-locks", "Use locks. → serves: bp-elsewhere"));
  clone.commit();
  const { status, stdout } = run(base);
  expect([status, stdout]).toEqual([1, expect.stringContaining("bp-elsewhere")]);
  expect(forge === "github" ? stdout : clone.read("gl-code-quality-report.json")).toContain(file);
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
