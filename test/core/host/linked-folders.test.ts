import { describe, expect, test } from "vitest";
import {
  accepted,
  brokenLink,
  continuity,
  fact,
  layer,
  link,
  refusedFor,
  tryCommit,
  withMemlint,
} from "../../support/guarded.ts";
import { at, project, repository } from "../../support/project.ts";

const oldFault = layer + fact("old-fault", "Old. → serves: bp-long-gone");

function addSubmodule(repo, files, path) {
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", repository(files).root, path);
}

describe.each([
  [
    "a link to another folder",
    (repo) => {
      repo.write({ ".agents/memory/continuity.md": oldFault });
      link(repo, "memory", ".agents/memory");
    },
  ],
  ["a submodule", (repo) => addSubmodule(repo, { "continuity.md": oldFault }, "memory")],
  [
    "a link into a submodule",
    (repo) => {
      addSubmodule(repo, { "shop/continuity.md": oldFault }, "vendor/notes");
      link(repo, "memory", "vendor/notes/shop");
    },
  ],
])("when memory is %s", (kind, arrange) => {
  test("commits and writes go through, and a new fault is refused", () => {
    const repo = withMemlint();
    arrange(repo);
    repo.commit();
    expect(repo.memlint("init", "--hook").status).toBe(0);
    const stage = () => {
      if (kind.includes("submodule")) at(repo.path("memory")).commit();
      repo.git("add", "-A");
    };
    expect(repo.memlint("log", "--summary", "Work").status).toBe(0);
    stage();
    expect(tryCommit(repo)).toEqual({ made: true, output: expect.stringContaining("No new findings in 2 live facts") });
    repo.append(continuity, brokenLink);
    stage();
    expect(tryCommit(repo)).toEqual(refusedFor("bp-nowhere"));
    repo.commit();
    expect(repo.json("--range", "HEAD~1").summary).toMatchObject({ errors: 1, sessions: 1 });
  });
});

test("turning memory into a link changes nothing", () => {
  const repo = repository({ [continuity]: oldFault });
  repo.git("mv", "memory", "shared");
  link(repo, "memory", "shared");
  repo.git("add", "-A");
  expect(repo.json("--staged").findings.filter(({ preexisting }) => !preexisting)).toEqual([]);
});

test("a merge that drops a fact is seen behind a link", () => {
  const repo = repository({ "shared/continuity.md": layer });
  link(repo, "memory", "shared");
  repo.commit();
  repo.git("checkout", "-qb", "side");
  repo.append(continuity, fact("only-on-side", "New."));
  repo.commit();
  repo.git("checkout", "-q", "main");
  repo.git("merge", "--no-ff", "--no-commit", "-s", "ours", "side");
  expect(repo.json("--staged").findings).toContainEqual(
    expect.objectContaining({ rule: "lost-fact", id: "only-on-side" }),
  );
});

describe("a layer that git cannot see", () => {
  const unchecked = (why) => `memory/ was not checked, since ${why}. \`memlint lint\` checks what is on the disk.\n`;

  test("is not said to be checked when git ignores it, by the hook, init or status", () => {
    const repo = withMemlint({ ".gitignore": "node_modules\nmemory/\n" });
    expect(repo.memlint("init", "--hook").stdout).toContain(
      "No hook or CI job can check memory/, since git ignores it.",
    );
    repo.git("add", "-A");
    expect(tryCommit(repo)).toEqual({ made: true, output: unchecked("git ignores it") });
    expect(repo.json("--staged").unchecked).toContain("git ignores it");
    expect(repo.json("status").checks).toContainEqual({
      name: "hook",
      status: "warn",
      detail: expect.stringContaining("git ignores it"),
    });
  });

  test("is named when a submodule has not been fetched", () => {
    const repo = repository({ "a.txt": "" });
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},memory`);
    expect(repo.memlint("--staged")).toMatchObject({
      status: 0,
      stdout: unchecked("git does not have the files behind its link or submodule"),
    });
  });

  test("may lie outside the repository, unless the link to it is tracked, as one from a pull request would be", () => {
    const [repo, elsewhere] = [withMemlint(), project({ "continuity.md": layer })];
    link(repo, "memory", elsewhere.root);
    repo.memlint("init", "--hook");
    expect(repo.memlint("log", "--summary", "Work").status).toBe(0);
    expect(repo.json().summary.sessions).toBe(1);
    repo.git("add", "-A");
    expect(tryCommit(repo)).toEqual({
      ...accepted,
      output: unchecked("it is a symbolic link that leaves the repository"),
    });
    expect(repo.memlint("log", "--summary", "More")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git rm --cached memory"),
    });
  });
});
