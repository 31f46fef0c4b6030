import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { bin, env, project, repository } from "../support/project.ts";

/** Installed, and allowed to make namespaces here. */
export const hasBwrap = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;

export const check = "sh test/check.sh";
export const fix = "echo good > src/value.txt";

/** A repository whose one check fails until `fix` has run. */
export function broken(files = {}) {
  return repository({ "src/value.txt": "bad\n", "test/check.sh": "grep -q good src/value.txt\n", ...files });
}

/** All that a run must leave as it was. */
export function stateOf(repo) {
  const git = (...args) => repo.run("git", ["--no-optional-locks", ...args]).stdout;
  const index = git("rev-parse", "--path-format=absolute", "--git-path", "index").trim();
  return {
    files: repo.run("sh", ["-c", "find . -name .git -prune -o -type f -exec cksum {} + -o -print | sort"]).stdout,
    index: existsSync(index) && readFileSync(index).toString("base64"),
    status: git("status", "--porcelain=v2", "--branch", "--show-stash"),
    refs: git("for-each-ref"),
    worktrees: git("worktree", "list", "--porcelain"),
    objects: git("count-objects"),
  };
}

/** Starts `memlint verify`. `ended` also checks that the user's repository is as before, and no checkout is left. */
export function start(repo, args, options = {}) {
  const temporary = project();
  const before = stateOf(repo);
  const child = spawn(process.execPath, [...(options.node ?? []), bin, "verify", ...args, "--format", "json"], {
    cwd: options.cwd ?? repo.root,
    env: { ...env, TMPDIR: temporary.root, ...options.env },
  });
  const text = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (text[name] += chunk));
  const ended = new Promise((resolve) => child.on("close", resolve)).then((status) => {
    expect(text.stderr).toBe("");
    const result = JSON.parse(text.stdout);
    const read = (name) => readFileSync(join(result.runDir, name), "utf8");
    expect(stateOf(repo)).toEqual(before);
    expect(readdirSync(temporary.root).filter((name) => name.startsWith("memlint-"))).toEqual([]);
    expect(JSON.parse(read("run.json"))).toEqual(result);
    expect(existsSync(join(result.runDir, "escalation.md"))).toBe(result.verdict !== "passed");
    expect(existsSync(join(result.runDir, "candidate.patch"))).toBe(result.patch !== null);
    return { ...result, status, read };
  });
  return { child, ended };
}

export function verify(repo, ...args) {
  return start(repo, args).ended;
}

/** A repair on the bare host, of `check` unless the arguments say what to run. */
export function repair(repo, hook, ...args) {
  const checks = args.some((arg) => /^--(?:tests|regression|reproduction)$/.test(arg)) ? [] : ["--tests", check];
  return verify(repo, ...checks, "--fix-hook", hook, "--allow-unsafe-host", ...args);
}

export function patched(run) {
  return [...run.read("candidate.patch").matchAll(/^diff --git "?a\/(.+?)"? "?b\//gm)].map((match) => match[1]);
}

/** A killed process stays in the table until its parent collects it. */
export function alive(pid) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid).trim()], { encoding: "utf8" }).stdout.trim());
}
