import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { applyReview, lint, loadGraph, log } from "../src/index.ts";
import { CONTINUITY } from "./support/layer.ts";
import { bin, repository } from "./support/project.ts";

// The release wrote this layer, its baseline and its hook. The faults and the configuration were added by hand.
const FIXTURE = "fixtures/written-by-0.1.0";
const BASELINE = ".memlint-baseline.json";

test("every fact and log is read, and every entry of the baseline still accepts a finding", async () => {
  const repo = repository(FIXTURE);
  const { root } = repo;
  const summary = { live: 6, archived: 1, sessions: 4, errors: 0, warnings: 0, infos: 0 };
  for (const staged of [false, true])
    expect(await lint({ root, staged })).toEqual({ version: 1, summary, findings: [] });
  const { accepted } = JSON.parse(repo.read(BASELINE));
  repo.write({ [BASELINE]: null });
  expect((await lint({ root })).findings).toHaveLength(accepted.length);
});

test("the writers keep every fact of the layer", async () => {
  const { root } = repository(FIXTURE);
  const ids = async () => (await loadGraph({ root, all: true })).nodes.map(({ id }) => id);
  const before = await ids();
  const now = new Date("2026-02-01T09:00:00Z");
  await log({ root, now, summary: "Upgraded.", used: ["json-export"] });
  await applyReview({ root, now });
  expect(before).toEqual(expect.arrayContaining(["csv-export", "json-export", "no-eval", "guest-checkout"]));
  expect(await ids()).toEqual(expect.arrayContaining(before));
});

test("the hook lets a good commit through, refuses a bad one, and is kept by init", () => {
  const repo = repository(FIXTURE);
  cpSync(repo.path("pre-commit"), repo.path(".git/hooks/pre-commit"));
  repo.run("chmod", ["+x", ".git/hooks/pre-commit"]);
  mkdirSync(repo.path("node_modules/.bin"), { recursive: true });
  symlinkSync(bin, repo.path("node_modules/.bin/memlint"));
  const commit = (code) => {
    repo.append("src/rules.py", code);
    return repo.run("git", ["commit", "-qam", "Work"]);
  };
  expect(commit("print(1)\n").status).toBe(0);
  expect(commit("eval(third)\n")).toMatchObject({ status: 1, stderr: expect.stringContaining("forbidden-code") });
  const layer = repo.read(CONTINUITY);
  expect(repo.memlint("init", "--hook").status).toBe(0);
  expect([repo.read(".git/hooks/pre-commit"), repo.read(CONTINUITY)]).toEqual([repo.read("pre-commit"), layer]);
});
