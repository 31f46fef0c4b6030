import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { installedGuards } from "../../src/init/host/guards.ts";
import {
  accepted,
  brokenLink,
  continuity,
  layer,
  pathWithoutMemlint,
  refusedFor,
  tryCommit,
  withMemlint,
} from "../support/guarded.ts";
import { at, bin, checkout, installed, project, repository } from "../support/project.ts";

const theirs = "echo their hook ran >&2";

function committed(files = {}) {
  const repo = withMemlint({ [continuity]: layer, ...files });
  repo.commit();
  return repo;
}

function script(repo, file, text) {
  repo.write({ [file]: `#!/bin/sh\n${text}\n` });
  chmodSync(repo.path(file), 0o755);
}

/** A fault is refused, and without it the commit is made. Returns what that commit printed. */
function expectGuarded(repo, env = {}) {
  expect(installedGuards(repo.root).hook).toBe(true);
  expect(repo.memlint("init", "--hook").stdout).toBe("Nothing to add.\n");
  repo.write({ [continuity]: layer + brokenLink });
  repo.git("add", "-A");
  expect(tryCommit(repo, [], env)).toEqual(refusedFor("bp-nowhere"));
  repo.write({ [continuity]: `${layer}\nFine.\n` });
  const result = tryCommit(repo, ["-a"], env);
  expect(result).toEqual(accepted);
  return result.output;
}

const commitHooks = ({ files }) => files.filter(({ file }) => file.includes("pre-commit"));

/** What `init --hook` asks a person to paste, when it writes no pre-commit hook. */
function linesToAdd(repo) {
  expect(installedGuards(repo.root).hook).toBe(false);
  const { files, steps } = repo.json("init", "--hook");
  expect(commitHooks({ files })).toEqual([]);
  return `${steps[0].lines.join("\n")}\n`;
}

describe("plain git", () => {
  test("the hook goes where core.hooksPath says", () => {
    const repo = committed();
    repo.git("config", "core.hooksPath", "tools/hooks");
    expect(commitHooks(repo.json("init", "--hook"))).toEqual([{ action: "create", file: "tools/hooks/pre-commit" }]);
    expectGuarded(repo);
  });

  test("another hook is kept, and the printed line joins it", () => {
    const repo = committed();
    script(repo, ".git/hooks/pre-commit", `# memlint lint --staged\n${theirs}`);
    repo.append(".git/hooks/pre-commit", linesToAdd(repo));
    expect(expectGuarded(repo)).toContain("their hook ran");
  });

  test("a pre-commit.d folder gets a script", () => {
    const repo = committed();
    script(repo, ".githooks/pre-commit", 'for part in "$0".d/*; do "$part" || exit; done');
    script(repo, ".githooks/pre-commit.d/10-theirs", theirs);
    repo.git("config", "core.hooksPath", ".githooks");
    expect(commitHooks(repo.json("init", "--hook"))).toEqual([
      { action: "create", file: ".githooks/pre-commit.d/60-memlint" },
    ]);
    expect(expectGuarded(repo)).toContain("their hook ran");
  });

  test("hooks that other repositories may share are left alone", () => {
    const [repo, shared] = [committed(), project()];
    repo.git("config", "core.hooksPath", shared.root);
    const line = linesToAdd(repo);
    expect(shared.snapshot()).toEqual({});
    script(shared, "pre-commit", line);
    script(shared, "pre-merge-commit", repo.json("init", "--hook").steps[0].lines[0]);
    expectGuarded(repo);
  });

  test("a hook that git would ignore is no guard", () => {
    const repo = committed();
    repo.memlint("init", "--hook");
    chmodSync(repo.path(".git/hooks/pre-commit"), 0o644);
    expect(linesToAdd(repo)).toBe("\n");
    expect(repo.memlint("init", "--hook").stdout).toContain("Make .git/hooks/pre-commit executable");
  });

  test("each layer of a repository gets its own check", () => {
    const repo = committed({ [`app/${continuity}`]: layer, [`apps/${continuity}`]: layer });
    const guards = () => ["", "app", "apps"].map((folder) => installedGuards(join(repo.root, folder)).hook);
    repo.memlint("init", "--hook", "--root", "apps");
    expect(guards()).toEqual([false, false, true]);
    repo.memlint("init", "--hook");
    expect(guards()).toEqual([true, false, true]);
    expectGuarded(repo);
    repo.append(`apps/${continuity}`, brokenLink);
    expect(tryCommit(repo, ["-a"])).toEqual(refusedFor("bp-nowhere"));
  });

  test("without node_modules it uses the PATH, and without that it says what to do", () => {
    const repo = repository({ [continuity]: layer });
    repo.memlint("init", "--hook");
    expect(tryCommit(repo, ["--allow-empty"], { PATH: pathWithoutMemlint })).toEqual(refusedFor("--no-verify"));
    expectGuarded(repo, { PATH: withMemlint().path("node_modules/.bin") + delimiter + pathWithoutMemlint });
  });

  test("a branch with no memory is left alone", () => {
    const repo = committed();
    repo.memlint("init", "--hook");
    repo.git("switch", "-q", "--orphan", "pages");
    expect(tryCommit(repo, ["--allow-empty"])).toEqual({ made: true, output: "" });
  });
});

describe("husky", () => {
  const install = (repo) => repo.run(process.execPath, [join(checkout, "node_modules/husky/bin.js")]);

  test("its script is joined, and can still refuse a commit", () => {
    const repo = committed({ ".husky/pre-commit": `test ! -f stop && ${theirs}` });
    install(repo);
    expect(commitHooks(repo.json("init", "--hook"))).toEqual([{ action: "extend", file: ".husky/pre-commit" }]);
    expect(expectGuarded(repo)).toContain("their hook ran");
    repo.write({ stop: "" });
    expect(tryCommit(repo, ["--allow-empty"])).toEqual(refusedFor("husky - pre-commit script failed"));
  });

  test("in a fresh clone the script is made once, and works when husky is installed", () => {
    const repo = committed({ ".husky/commit-msg": "true\n" });
    expect(repo.memlint("init", "--hook").stdout).toContain("husky is not active");
    expect(repo.json("init", "--hook").files).toEqual([]);
    install(repo);
    expectGuarded(repo);
  });
});

test.skipIf(!installed("lefthook")).each(["", "it's here"])(
  "lefthook runs the printed lines (layer in %j)",
  (folder) => {
    const repo = committed({
      [join(folder, continuity)]: layer,
      "lefthook.yml": `pre-commit:\n  commands:\n    theirs:\n      run: ${theirs}\n`,
    });
    expect(repo.run("lefthook", ["install"]).status).toBe(0);
    const root = at(repo.path(folder));
    repo.append("lefthook.yml", linesToAdd(root).replace("pre-commit:\n  commands:\n", ""));
    expect(expectGuarded(root)).toContain("their hook ran");
  },
);

test("under Yarn Plug'n'Play, where there is no node_modules, the hook asks Yarn to run memlint", () => {
  const manifest = JSON.stringify({ devDependencies: { memlint: "*" } });
  const repo = repository({ [continuity]: layer, "package.json": manifest, "yarn.lock": "", ".pnp.cjs": "" });
  const tools = project();
  script(tools, "yarn", `[ "$1 $2" = "run memlint" ] && shift 2 && exec ${bin} "$@"`);
  expect(repo.json("init", "--hook").steps).toEqual([]);
  expectGuarded(repo, { PATH: tools.root + delimiter + pathWithoutMemlint });
});

describe.skipIf(!installed("pre-commit"))("the pre-commit framework", () => {
  function framework(config) {
    const repo = committed({ ".pre-commit-config.yaml": config });
    const env = {
      PRE_COMMIT_HOME: project().root,
      PATH: repo.path("node_modules/.bin") + delimiter + process.env.PATH,
    };
    expect(repo.run("pre-commit", ["install"], { env }).status).toBe(0);
    return { repo, env };
  }

  test("runs the printed lines", () => {
    const { repo, env } = framework("repos:\n");
    repo.append(".pre-commit-config.yaml", linesToAdd(repo));
    expect(expectGuarded(repo, env)).toContain("Passed");
  });

  test("an old fault passes in a commit, and fails --all-files and a --from-ref that spans it", () => {
    const { repo, env } = framework("repos:\n");
    repo.append(".pre-commit-config.yaml", linesToAdd(repo));
    repo.append(continuity, brokenLink);
    repo.commit();
    expect(tryCommit(repo, ["--allow-empty"], env)).toEqual(accepted);
    const run = (...args) => repo.run("pre-commit", ["run", ...args], { env });
    const refused = { status: 1, stdout: expect.stringContaining("bp-nowhere") };
    expect(run("--all-files")).toMatchObject(refused);
    expect(run("--from-ref", "HEAD~2", "--to-ref", "HEAD")).toMatchObject(refused);
    expect(run("--from-ref", "HEAD~1", "--to-ref", "HEAD").status).toBe(0);
  });

  test("runs the hook that memlint's repository offers", () => {
    const source = repository({ ".pre-commit-hooks.yaml": at(checkout).read(".pre-commit-hooks.yaml") });
    const rev = source.git("rev-parse", "HEAD").trim();
    const { repo, env } = framework(
      `repos:\n- repo: ${source.root}\n  rev: "${rev}"\n  hooks:\n  - id: memlint-system\n`,
    );
    expect(commitHooks(repo.json("init", "--hook"))).toEqual([]);
    expect(expectGuarded(repo, env)).toContain("Passed");
  });
});

test("`npm pack` prints only the tarball's name, which is how the pre-commit framework builds memlint", () => {
  const manifest = { name: "small", version: "1.0.0", scripts: { prepare: "echo building" } };
  const folder = project({ ".npmrc": at(checkout).read(".npmrc"), "package.json": JSON.stringify(manifest) });
  const settings = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name));
  const env = Object.fromEntries(settings.map((name) => [name, undefined]));
  expect(folder.run("npm", ["pack"], { env }).stdout).toBe("small-1.0.0.tgz\n");
});
