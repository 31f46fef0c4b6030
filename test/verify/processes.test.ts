import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { alive, broken, check, fix, hasBwrap, repair, start, verify } from "./support.ts";

const patience = { timeout: 20_000 };

async function expectGone(pids) {
  const listed = pids.read("pids").trim().split("\n");
  await expect.poll(() => listed.filter(alive), patience).toEqual([]);
}

test("a test that never ends is killed at the timeout, though it ignores SIGTERM", async () => {
  const pids = project();
  const tests = `trap '' TERM; sleep 100 & printf '%s\\n' $$ $! > ${pids.path("pids")}; wait`;
  const run = await verify(broken(), "--tests", tests, "--timeout", "1");
  expect(run).toMatchObject({ verdict: "failed", base: [{ timedOut: true, diagnosis: { category: "timeout" } }] });
  await expectGone(pids);
});

test("a command that exits with 0 when it is stopped has not passed", async () => {
  const run = await verify(broken(), "--tests", "trap 'exit 0' TERM; sleep 100 & wait", "--timeout", "0.3");
  expect(run.verdict).toBe("failed");
});

test("a background child does not hold up the run, and is not left behind", async () => {
  const pids = project();
  const run = await verify(broken(), "--tests", `sleep 100 & echo $! >> ${pids.path("pids")}`);
  expect(run.verdict).toBe("passed");
  await expectGone(pids);
});

test.runIf(process.platform === "linux")("nor is a child that left the process group", async () => {
  const pids = project();
  const daemon =
    "const c = child_process.spawn('sleep', ['100'], { detached: true, stdio: 'ignore' }); c.unref(); c.pid";
  expect((await repair(broken(), `node -p "${daemon}" > ${pids.path("pids")}; ${fix}`)).verdict).toBe("passed");
  await expectGone(pids);
});

test.each(["SIGINT", "SIGTERM"])("%s leaves run.json, and no process or checkout", async (signal) => {
  const pids = project({ pids: "" });
  const hook = `sleep 100 & echo $! >> ${pids.path("pids")}; wait`;
  const { child, ended } = start(broken(), [
    "--tests",
    check,
    "--fix-hook",
    hook,
    "--allow-unsafe-host",
    "--fanout",
    "2",
  ]);
  await expect.poll(() => pids.read("pids"), patience).toMatch(/^\d+\n\d+\n$/);
  child.kill(signal);
  expect(await ended).toMatchObject({ verdict: "interrupted", status: 130, attempts: 2, patch: null });
  await expectGone(pids);
});

test.skipIf(!hasBwrap)("Ctrl-C ends the processes inside the sandbox too", async () => {
  const [repo, out] = [broken(), project()];
  const sleeper = `sleep 100.${process.pid}`;
  const running = () => repo.run("ps", ["-e", "-o", "args="]).stdout.split("\n").includes(sleeper);
  const { child, ended } = start(repo, ["--tests", `setsid ${sleeper} & wait`, "--via", "bwrap", "--out", out.root]);
  await expect.poll(running, patience).toBe(true);
  expect(existsSync(out.path("run.json"))).toBe(true);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ verdict: "interrupted", status: 130 });
  await expect.poll(running, patience).toBe(false);
});

test("a test that prints 1 GB fits in a small heap, and both ends of its output are kept", async () => {
  const tests = "echo first; head -c 1000000000 /dev/zero; printf '\\nTypeError: last (src/value.txt:1)\\n'; false";
  const run = await start(broken(), ["--tests", tests], { node: ["--max-old-space-size=96"] }).ended;
  const [{ log, diagnosis }] = run.base;
  expect(diagnosis).toMatchObject({
    assertion: "TypeError: last (src/value.txt:1)",
    loci: [{ file: "src/value.txt", line: 1 }],
  });
  expect(statSync(join(run.runDir, log)).size).toBeLessThan(5_000_000);
  expect(run.read(log).slice(0, 6)).toBe("first\n");
});
