import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { githubToken, random } from "../support/fake-secrets.ts";
import {
  accepted,
  brokenLink,
  continuity,
  fact,
  layer,
  pathWithoutMemlint,
  refusedFor,
  tryCommit,
  withMemlint,
} from "../support/guarded.ts";
import { at, project } from "../support/project.ts";

const conflict = `\n${"<".repeat(7)} HEAD\nOurs.\n${"=".repeat(7)}\nTheirs.\n${">".repeat(7)} other\n`;
const secret = `\nDeployed with ${githubToken}.\n`;
const harmless = fact("name-things", "Name things well.");

function guarded(files = { [continuity]: layer }) {
  const repo = withMemlint(files);
  repo.memlint("init", "--hook");
  repo.commit();
  return repo;
}

test("init in an empty repository, then a commit, gives no warning", () => {
  const repo = withMemlint();
  repo.memlint("init", "--hook");
  repo.git("add", "-A");
  expect(repo.json("lint", "--staged").findings).toEqual([]);
  expect(tryCommit(repo)).toEqual({ made: true, output: expect.stringMatching(/^[^\n]+\n$/) });
  expect(repo.json("lint", "--strict").findings).toEqual([]);
});

test("other work can be committed before the new layer is", () => {
  const repo = withMemlint();
  repo.memlint("init", "--hook");
  repo.git("add", ".gitignore");
  expect(tryCommit(repo)).toEqual(accepted);
});

describe.each([
  ["broken-trace", brokenLink],
  ["conflict-marker", conflict],
  ["secret-material", secret],
])("%s", (rule, fault) => {
  test("is refused in the first commit", () => {
    const repo = withMemlint({ [continuity]: layer + fault });
    repo.memlint("init", "--hook");
    repo.git("add", "-A");
    expect(tryCommit(repo)).toEqual(refusedFor(rule));
  });

  test("is refused when staged, even with a repaired copy on disk", () => {
    const repo = guarded();
    repo.append(continuity, fault);
    repo.git("add", "-A");
    repo.write({ [continuity]: layer });
    expect(tryCommit(repo)).toEqual(refusedFor(rule));
  });

  test("passes while unstaged, until `commit -a` or `commit PATH` takes it in", () => {
    const repo = guarded();
    repo.append(continuity, harmless);
    repo.git("add", "-A");
    repo.append(continuity, fault);
    expect(tryCommit(repo)).toEqual(accepted);
    expect(tryCommit(repo, ["-a"])).toEqual(refusedFor(rule));
    expect(tryCommit(repo, [continuity])).toEqual(refusedFor(rule));
  });

  test("passes when it is staged but `commit PATH` leaves it out", () => {
    const repo = guarded({ [continuity]: layer, "a.txt": "" });
    repo.write({ [continuity]: layer + fault, "a.txt": "More." });
    repo.git("add", "-A");
    expect(tryCommit(repo, ["a.txt"])).toEqual(accepted);
  });

  test("passes when it was there before, though its line moves", () => {
    const repo = guarded({ [continuity]: layer + fault });
    repo.write({ [continuity]: layer + harmless + fault });
    expect(tryCommit(repo, ["-a"])).toEqual(accepted);
  });

  test("passes in a merge that brings it, and is refused in one that adds it", () => {
    const repo = guarded();
    for (const [branch, text] of [
      ["clean", harmless],
      ["faulty", fault],
    ]) {
      repo.git("switch", "-qc", branch, "main");
      repo.append(continuity, text);
      repo.commit();
    }
    repo.git("switch", "-q", "main");
    repo.git("merge", "-q", "--no-ff", "--no-commit", "faulty");
    expect(tryCommit(repo)).toEqual(accepted);

    repo.git("reset", "-q", "--hard", "HEAD^");
    repo.git("merge", "-q", "--no-ff", "--no-commit", "clean");
    repo.append(continuity, fault);
    expect(tryCommit(repo, ["-a"])).toEqual(refusedFor(rule));
  });
});

test("the markers of a real conflict are refused, and its resolution passes", () => {
  const repo = guarded();
  repo.git("switch", "-qc", "other");
  repo.replace(continuity, "small.", "tiny.");
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.replace(continuity, "small.", "short.");
  repo.commit();
  expect(repo.run("git", ["merge", "other"]).status).toBe(1);
  expect(tryCommit(repo, ["-a"])).toEqual(refusedFor("conflict-marker"));
  repo.write({ [continuity]: layer });
  expect(tryCommit(repo, ["-a"])).toEqual(accepted);
});

describe.each(["", "apps/größe & it's"])("a layer in %j", (folder) => {
  test.each(["the main worktree", "a linked worktree"])("is guarded in %s", (place) => {
    const file = join(folder, continuity);
    const main = withMemlint({ [file]: layer });
    main.commit();
    const repo = place === "the main worktree" ? main : at(project().path("linked"));
    if (repo !== main) main.git("worktree", "add", "-q", repo.root);
    at(repo.path(folder)).memlint("init", "--hook");
    const env = { PATH: pathWithoutMemlint };

    repo.append(file, brokenLink);
    expect(tryCommit(repo, ["-a"], env)).toEqual(refusedFor("bp-nowhere"));
    repo.git("add", "-A");
    expect(tryCommit(at(repo.path(folder)), [], env)).toEqual(refusedFor("bp-nowhere"));
    repo.write({ [file]: layer + harmless });
    expect(tryCommit(repo, [file], env)).toEqual(accepted);
  });
});

test("deleting the layer is refused", () => {
  const repo = guarded();
  repo.git("rm", "-q", continuity);
  expect(tryCommit(repo)).toEqual(refusedFor(continuity));
});

test("a second secret is new, in a file that already holds one", () => {
  const repo = guarded({ [continuity]: layer + secret });
  repo.append(continuity, `\nAnd ghp_${random(36, "second")}.\n`);
  expect(tryCommit(repo, ["-a"])).toEqual(refusedFor("secret-material"));
});

test.each([
  ["# Nothing yet\n", refusedFor("secret-scan-ignore")],
  ["config/*.json\n", accepted],
])("a credential in a configuration file, with the ignore list %j", (ignore, outcome) => {
  const repo = guarded({ [continuity]: layer, ".agent/secret-scan-ignore": ignore });
  repo.write({ "config/app.json": JSON.stringify({ client_secret: random(30) }) });
  repo.git("add", "-A");
  expect(tryCommit(repo)).toEqual(outcome);
});

test("a planted secret is in no output and not in the cache", () => {
  const values = [githubToken, random(30), random(31), random(32), random(33)];
  const repo = guarded();
  repo.append(continuity, fact("deploy-notes", `**Deploy with ${values[0]}** → serves: bp-nowhere`));
  repo.append(continuity, `\n- [?] Rotate client_secret=${values[1]}\n`);
  repo.write({
    "memory/sessions/2026-01-02-101500.md": `# Log\n\n\`\`\`\npassword: ${values[2]}\n\`\`\`\n\n## Memory References\n- Referenced: deploy-notes (token=${values[3]})\n`,
    ".env": `API_KEY=${values[4]}\n`,
  });
  repo.git("add", "-A");
  const outputs = [tryCommit(repo).output];
  for (const format of ["text", "json", "sarif", "github", "gitlab"]) {
    for (const mode of [["--verbose"], ["--staged"], ["--scan-files", ".env", continuity]]) {
      const { status, stdout, stderr } = repo.memlint("lint", "--format", format, ...mode);
      expect([status, stdout]).toEqual([1, expect.stringContaining("secret-material")]);
      outputs.push(stdout, stderr);
    }
  }
  const cache = readdirSync(repo.path(".git"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => /\.git\/.*memlint/.test(file))
    .map((file) => readFileSync(file, "latin1"));
  expect(cache.join("")).toContain("deploy-notes");
  const everything = [...outputs, ...cache].join("");
  expect(values.filter((value) => everything.includes(value.slice(-12)))).toEqual([]);
});
