import { spawn, spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { commonDir, findRepository } from "../../src/core/host/repository.ts";
import { exitCodeOf } from "../../src/verify/model.ts";
import { verify as verifyFromCode } from "../../src/verify/verify.ts";
import { bin, env, project, repository } from "../support/project.ts";

/** Installed, and allowed to make namespaces here. */
export const hasBwrap = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;

export const check = "sh test/check.sh";
export const fix = "echo good > src/value.txt";

const made = new Map();

/** A repository whose one check fails until `fix` has run. Writing its files again is cheaper than asking git. */
export function broken(files = {}) {
  const key = JSON.stringify(files);
  if (made.has(key)) return project(made.get(key));
  const repo = repository({ "src/value.txt": "bad\n", "test/check.sh": "grep -q good src/value.txt\n", ...files });
  const paths = readdirSync(repo.root, { recursive: true }).filter(
    (path) => !path.endsWith(".sample") && lstatSync(repo.path(path)).isFile(),
  );
  made.set(key, Object.fromEntries(paths.map((path) => [path, readFileSync(repo.path(path))])));
  return repo;
}

/** All that a run must leave as it was: every file, those of git included, apart from memlint's own folder there. */
function stateOf(repo) {
  const state = {};
  const visit = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) state[path] = readlinkSync(path);
    else if (stats.isFile()) state[path] = `${stats.mode} ${readFileSync(path, "base64")}`;
    else {
      state[path] = stats.mode;
      const isGitFolder = existsSync(join(path, "HEAD"));
      for (const name of readdirSync(path)) if (!isGitFolder || name !== "memlint") visit(join(path, name));
    }
  };
  visit(repo.root);
  visit(commonDir(findRepository(repo.root).gitDir));
  return state;
}

/** What must hold after every run: the user's repository is as before, no checkout is left, and the files agree. */
function checked(result, repo, before, temporary) {
  const read = (name) => readFileSync(join(result.runDir, name), "utf8");
  if (result.recorded) delete before[repo.path("memory/sessions")];
  const after = stateOf(repo);
  if (result.recorded) for (const path of [result.recorded, "memory/sessions"]) delete after[repo.path(path)];
  expect(after).toEqual(before);
  expect(readdirSync(temporary.root).filter((name) => name.startsWith("memlint-verify-"))).toEqual([]);
  expect(JSON.parse(read("run.json"))).toEqual(result);
  expect(existsSync(join(result.runDir, "escalation.md"))).toBe(result.verdict !== "passed");
  expect(existsSync(join(result.runDir, "candidate.patch"))).toBe(result.patch !== null);
  return { ...result, read };
}

/** Starts `memlint verify` as a process, for the tests in which that matters. */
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
    return { ...checked(JSON.parse(text.stdout), repo, before, temporary), status };
  });
  return { child, ended };
}

/** The library's `verify`, with its options written as on the command line. */
export async function verify(repo, ...args) {
  const options = { root: repo.root, ids: [] };
  for (let index = 0; index < args.length; index++) {
    const key = args[index].slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    if (!args[index].startsWith("--")) options.ids.push(args[index]);
    else if (["all", "record", "requireRed", "allowUnsafeHost", "allowTestEdits", "envelope"].includes(key))
      options[key] = true;
    else if (["lintHook", "protect", "allow", "mount"].includes(key))
      options[key] = [...(options[key] ?? []), args[++index]];
    else options[key] = /^[\d.]+$/.test(args[++index]) ? Number(args[index]) : args[index];
  }
  const temporary = project();
  const before = stateOf(repo);
  for (const name of ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"]) vi.stubEnv(name, env[name]);
  vi.stubEnv("TMPDIR", temporary.root);
  const result = await verifyFromCode(options).finally(vi.unstubAllEnvs);
  return { ...checked(result, repo, before, temporary), status: exitCodeOf(result.verdict) };
}

/** A repair on the bare host, of `check` unless the arguments say what to run. */
export function repair(repo, hook, ...args) {
  const checks = args.some((arg) => /^--(?:tests|regression|reproduction)$/.test(arg)) ? [] : ["--tests", check];
  return verify(repo, ...checks, "--fix-hook", hook, "--allow-unsafe-host", ...args);
}

export const footer = (id, more = "") =>
  `<!-- id: ${id} | created: 2026-06-01 | last_used: 2026-06-01 | uses: 0 | tier: working${more} -->`;
export const item = (id, text, command, more) =>
  `- ${text}\n${command ? `  - verify: \`${command}\`\n` : ""}  ${footer(id, more)}\n`;
export const results = ({ items }) => Object.fromEntries(items.map(({ id, result }) => [id, result]));

export function patched(run) {
  return [...run.read("candidate.patch").matchAll(/^diff --git "?a\/(.+?)"? "?b\//gm)].map((match) => match[1]);
}

/** A killed process stays in the table until its parent collects it. */
export function alive(pid) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid).trim()], { encoding: "utf8" }).stdout.trim());
}
