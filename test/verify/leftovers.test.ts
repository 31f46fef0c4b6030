import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { ownerName } from "../../src/verify/host/leftovers.ts";
import { bin, env, project } from "../support/project.ts";
import { alive, broken, verify } from "./support.ts";

const age = (path, days) => utimesSync(path, new Date(), new Date(Date.now() - days * 86_400_000));

test("the next run clears the checkout and the processes of a killed one, and nothing else", async () => {
  const [repo, pid] = [broken(), project({ pid: "" })];
  const kept = [`memlint-verify-${ownerName()}-living`, "memlint-verify-1-1-abroad", "memlint-verify-my-notes"];
  const temporary = project(Object.fromEntries([...kept, "memlint-verify-oldOne"].map((name) => [`${name}/a`, ""])));
  for (const name of ["memlint-verify-oldOne", "memlint-verify-my-notes"]) age(temporary.path(name), 2);
  const options = { cwd: repo.root, env: { ...env, TMPDIR: temporary.root } };
  const child = spawn(
    process.execPath,
    [bin, "verify", "--tests", `echo $$ > ${pid.path("pid")}; exec sleep 100`],
    options,
  );
  await expect.poll(() => pid.read("pid"), { timeout: 20_000 }).not.toBe("");
  child.kill("SIGKILL");
  await once(child, "close");
  expect(readdirSync(temporary.root).filter((name) => name.includes(`-${child.pid}-`))).toHaveLength(1);

  expect(repo.run(process.execPath, [bin, "verify", "--tests", "true"], options).status).toBe(0);
  expect(readdirSync(temporary.root).sort()).toEqual(kept.sort());
  if (process.platform === "linux") expect(alive(pid.read("pid"))).toBe(false);
  else process.kill(Number(pid.read("pid")));
});

test("the newest twenty runs are kept, with any that still runs or has a recent patch", async () => {
  const repo = broken();
  const add = (name, days, file = "run.json", text = "") => {
    repo.write({ [`.git/memlint/runs/2026-01-01-000000-${name}/${file}`]: text });
    age(repo.path(`.git/memlint/runs/2026-01-01-000000-${name}`), days);
  };
  for (let index = 1; index <= 25; index++) add(`plain${index}`, index / 10);
  add("patch", 5, "candidate.patch");
  add("stale", 15, "candidate.patch");
  add("living", 5, "running", ownerName());
  const { runDir } = await verify(repo, "--tests", "true", "--k", "1");
  const left = readdirSync(repo.path(".git/memlint/runs")).filter((name) => !runDir.endsWith(name));
  const newest = Array.from({ length: 19 }, (_, index) => `plain${index + 1}`);
  expect(left.map((name) => name.slice(18)).sort()).toEqual([...newest, "patch", "living"].sort());
});
