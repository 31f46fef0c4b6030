import { expect, test } from "vitest";
import { at, checkout, project } from "../support/project.ts";

function bench(peerSource) {
  const peer = project({ "peer.mjs": peerSource }).path("peer.mjs");
  const args = ["--peer", peer, "--sizes", "small", "--sections", "peer", "--runs", "1"];
  return at(checkout).run(process.execPath, ["--import", "tsx", "bench/lint.ts", ...args]);
}

test("the benchmark prints a ratio for each way of linting", () => {
  const { status, stdout, stderr } = bench("");
  expect(status, stderr).toBe(0);
  expect(stdout.match(/(?<=^\| ).*?(?= +\| \d+\.\d\dx \(\d+ ms\))/gm)).toEqual([
    "Nothing changed",
    "One fact edited and one log added",
    "The same, through the hook",
    "The hook, with a source file too",
    "No cache, as in CI",
  ]);
});

test("a timed command that fails stops the benchmark", () => {
  const { status, stdout, stderr } = bench("process.exit(2)");
  expect(status).toBe(2);
  expect(stderr).toMatch(/The benchmark failed.*peer\.mjs --root .* ended with status 2/);
  expect(stdout).not.toContain("|");
});
