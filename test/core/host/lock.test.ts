import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONTINUITY, fact } from "../../support/layer.ts";
import { checkout, project, repository } from "../../support/project.ts";

/** Root may write anywhere, so under root the repository is handed to another user, who runs a copy of memlint. */
function asOrdinaryUser(repo) {
  if (process.getuid() !== 0) return repo.memlint;
  const copy = project();
  for (const part of ["dist/cli", "package.json"]) cpSync(join(checkout, part), copy.path(part), { recursive: true });
  chmodSync(copy.root, 0o755);
  repo.run("chown", ["-R", "65534:65534", "."]);
  const user = { uid: 65534, gid: 65534, env: { HOME: repo.root } };
  return (...args) => repo.run(process.execPath, [copy.path("dist/cli/memlint.cjs"), ...args], user);
}

test("verify runs when .git/memlint cannot be written", () => {
  const repo = repository({ [CONTINUITY]: fact("a-b") });
  repo.memlint();
  const memlint = asOrdinaryUser(repo);
  repo.run("chmod", ["-R", "a-w", ".git/memlint"]);
  const result = memlint("verify", "--tests", "test -d memory");
  repo.run("chmod", ["-R", "u+w", ".git/memlint"]);
  expect(result).toMatchObject({ status: 0, stderr: "" });
});

test.each([".git/memlint", ".git"])("writes and checks go on when %s cannot be written", (folder) => {
  const repo = repository({ [CONTINUITY]: fact("a-b") });
  repo.memlint();
  const memlint = asOrdinaryUser(repo);
  repo.run("chmod", ["-R", "a-w", folder]);
  const results = [memlint("log", "--summary", "Work"), memlint("--staged")];
  repo.run("chmod", ["-R", "u+w", folder]);
  expect(results).toMatchObject([
    { status: 0, stderr: "" },
    { status: 0, stderr: "" },
  ]);
  expect(repo.json().summary.sessions).toBe(1);
});
