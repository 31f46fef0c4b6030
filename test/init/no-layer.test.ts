import { dirname } from "node:path";
import { expect, test } from "vitest";
import { init, status } from "../../src/index.ts";
import { bin, repository } from "../support/project.ts";

test("--no-layer adds only the hooks and the job, and the hook reports what a commit breaks", async () => {
  const repo = repository({
    "AGENTS.md": "Run `scripts/seed.sh`.\n",
    "scripts/seed.sh": "true\n",
    ".github/CODEOWNERS": "",
  });
  const { files } = repo.json("init", "--no-layer", "--from", "https://example.com/memlint.tgz");
  expect(files.map(({ file }) => file)).toEqual([
    ".git/hooks/pre-commit",
    ".git/hooks/pre-merge-commit",
    ".github/workflows/memlint.yml",
  ]);
  expect((await status({ root: repo.root })).health).toBe("healthy");

  repo.write({ "node_modules/.bin/memlint": `#!/bin/sh\nexec ${process.execPath} ${bin} "$@"\n` });
  repo.run("chmod", ["+x", "node_modules/.bin/memlint"]);
  const commit = (path) => {
    repo.git("rm", "-q", path);
    return repo.run("git", ["commit", "-qm", "Remove"], {
      env: { PATH: `${dirname(process.execPath)}:${process.env.PATH}` },
    });
  };
  expect(commit("scripts/seed.sh")).toMatchObject({ status: 0, stderr: expect.stringContaining("stale-reference") });
  commit("AGENTS.md");
  // A branch with no memory at all is left alone.
  expect(commit(".github/CODEOWNERS")).toMatchObject({ status: 0, stderr: "" });
});

test("--no-layer asks which forge it is where nothing shows it", async () => {
  const { root } = repository({ "AGENTS.md": "Be brief.\n" });
  const { files, steps } = await init({ root, layer: false, dryRun: true });
  expect(files.every(({ file }) => file.startsWith(".git/hooks/"))).toBe(true);
  expect(steps.at(-1).message).toContain("--ci github");
});

test("--no-layer adds the hook, and asks for the tarball, where the job would have no source for memlint", async () => {
  const { root } = repository({ "AGENTS.md": "Be brief.\n", ".github/CODEOWNERS": "" });
  const { files, steps } = await init({ root, layer: false });
  expect(files.map(({ file }) => file)).toEqual([".git/hooks/pre-commit", ".git/hooks/pre-merge-commit"]);
  expect(steps.at(-1).message).toContain("--from");
});
