import { existsSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { CONTINUITY, fact, logFile, NO_RITUALS, references } from "../../support/layer.ts";
import { at, project, repository } from "../../support/project.ts";

const NOTES = {
  "AGENTS.md": "Call `addCoupon()` in `src/coupons.js`. See [the plan](docs/plan.md).\n",
  "docs/plan.md": "",
  "src/coupons.js": "export function addCoupon() {}\n",
  "src/cart.js": "let total;\n",
};
const FILES = {
  ...NOTES,
  ...NO_RITUALS,
  ".gitignore": "out\n",
  "out/report.md": "",
  [CONTINUITY]: `# Memory\n\n${fact("no-logs", "See [it](../out/report.md).\n  - forbid: `log(` in `src/**`")}`,
  [logFile(1)]: references("Referenced: no-logs"),
};

/** Lints once, and shows that the next run repeats it: that one would write the main cache anew. */
async function repeated(repo, ...args) {
  // A file has no version until the clock has moved on from its last change.
  await setTimeout(30);
  const first = repo.memlint(...args);
  const cache = `${repo.git("rev-parse", "--absolute-git-dir").trim()}/memlint/cache/disk`;
  const kept = readFileSync(cache);
  rmSync(cache);
  expect([repo.memlint(...args), existsSync(cache)]).toEqual([first, false]);
  at("/").write({ [cache]: kept });
  return first;
}

function keepingTimes(repo, file, text) {
  const { atime, mtime } = statSync(repo.path(file));
  repo.write({ [file]: text });
  utimesSync(repo.path(file), atime, mtime);
}

test.each([
  ["a fact is edited", (repo) => repo.replace(CONTINUITY, "See", "[[no-such-id]]")],
  ["a log is added", (repo) => repo.write({ [logFile(2)]: "Text.\n" })],
  ["a log is edited", (repo) => repo.append(logFile(1), "\n<<<<<<< ours\n")],
  ["a thread folder appears", (repo) => repo.write({ "memory/open-threads/a.md": fact("a-b") })],
  ["a note appears", (repo) => repo.write({ "src/CLAUDE.md": "Be kind.\n" })],
  ["a configuration appears", (repo) => repo.write({ ".memlint.json": "{" })],
  ["a manifest appears in a new folder", (repo) => repo.write({ ".agent/version.md": "None.\n" })],
  ["code breaks a claim, with its size and time kept", (repo) => keepingTimes(repo, "src/cart.js", "log(total)\n")],
  ["a symbol goes", (repo) => repo.write({ "src/coupons.js": "" })],
  ["a file goes", (repo) => repo.write({ "docs/plan.md": null })],
  ["an ignored file that a fact links to goes", (repo) => repo.write({ "out/report.md": null })],
  [
    "a log becomes a link that leads nowhere",
    (repo) => [repo.write({ [logFile(1)]: null }), symlinkSync("none", repo.path(logFile(1)))],
  ],
])("the last run is not repeated once %s", async (_, change) => {
  const repo = repository(FILES);
  const before = await repeated(repo);
  change(repo);
  await setTimeout(30);
  const after = repo.memlint();
  expect([after, after.stdout === before.stdout]).toEqual([repo.memlint("--no-cache"), false]);
});

test.each([
  ["a file is added to git", { "src/new.js": "log(1);\n" }, (repo) => repo.git("add", "-A")],
  ["a removal is committed", { "src/coupons.js": null }, (repo) => repo.commit("Drop coupons")],
  ["git is told to ignore a note", { "CLAUDE.md": "" }, (repo) => repo.write({ ".git/info/exclude": "CLAUDE.md" })],
])("nor once %s", async (_, files, change) => {
  const repo = repository(FILES);
  repo.write(files);
  const before = await repeated(repo);
  change(repo);
  await setTimeout(30);
  const after = repo.memlint();
  expect([after, after.stdout === before.stdout]).toEqual([repo.memlint("--no-cache"), false]);
});

test("a failure is repeated with its status, and only for the same command line", async () => {
  const repo = repository({ ...FILES, "AGENTS.md": "See [it](none.md).\n" });
  expect((await repeated(repo, "--strict")).status).toBe(1);
  expect(repo.memlint().status).toBe(0);
  expect(repo.json().summary.warnings).toBe(1);
});

test("a layer that appears between the folder and the root is found", async () => {
  const repo = repository({ ...NOTES, ".gitignore": "local\n", "local/memory/a.txt": "", "local/deep/b.txt": "" });
  const inside = at(repo.path("local/deep"));
  await repeated(inside);
  repo.write({ "local/memory/continuity.md": `# Memory\n\n${fact("a-b")}` });
  expect(inside.json().summary.live).toBe(1);
  expect(inside.memlint().stdout).toContain("1 live fact");
});

test("a run from elsewhere with --root is repeated too", async () => {
  const repo = repository(FILES);
  await repeated({ ...repo, memlint: project().memlint }, "--root", repo.root);
});

test("a run that writes a file does so every time", async () => {
  const [repo, elsewhere] = [repository(FILES), project()];
  await setTimeout(30);
  for (const _ of [1, 2]) {
    repo.memlint("--output", elsewhere.path("out.txt"));
    expect(elsewhere.read("out.txt")).toContain("1 live fact");
    elsewhere.write({ "out.txt": null });
  }
});

test("a damaged record is passed over, and none holds a masked value", async () => {
  const address = ["ann.lee", "gmail.com"].join("@");
  const repo = repository({ ...FILES, "AGENTS.md": `Ask ${address} about [it](none.md).\n` });
  const first = await repeated(repo);
  const file = ".git/memlint/cache/last-run";
  const text = readFileSync(repo.path(file), "latin1");
  expect([text.includes("none.md"), text.includes(address)]).toEqual([true, false]);
  repo.write({ [file]: Buffer.from(text.replace("warning", "wArning"), "latin1") });
  expect(repo.memlint()).toEqual(first);
});
