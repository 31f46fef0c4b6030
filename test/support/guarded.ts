import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect } from "vitest";
import { bin, project } from "./project.ts";

export const continuity = "memory/continuity.md";

export const fact = (id, text) =>
  `\n- ${text}\n  <!-- id: ${id} | created: 2026-01-01 | last_used: 2026-01-01 | uses: 0 | tier: working -->\n`;

/** A layer with no Vision, so that a broken link is an error. */
export const layer = `# Continuity\n\n## Key Decisions\n${fact("keep-it-small", "Keep it small.")}`;

export const brokenLink = fact("use-queues", "Use queues. → serves: bp-nowhere");

/** The `PATH` of someone who has not installed memlint globally. */
export const pathWithoutMemlint = process.env.PATH.split(delimiter)
  .filter((folder) => !existsSync(join(folder, "memlint")))
  .join(delimiter);

export function link(repo, name, target) {
  mkdirSync(dirname(repo.path(name)), { recursive: true });
  symlinkSync(target, repo.path(name));
}

/** A repository with no commit, in which memlint is installed as npm installs it. */
export function withMemlint(files = {}) {
  const repo = project({ ".gitignore": "node_modules\n", ...files });
  repo.git("init", "-q", "-b", "main");
  link(repo, "node_modules/.bin/memlint", bin);
  return repo;
}

/** A real `git commit`, with its hooks. `made` says whether there is a new commit. */
export function tryCommit(repo, args = [], env = {}) {
  const head = () => repo.run("git", ["rev-parse", "-q", "--verify", "HEAD"]).stdout;
  const before = head();
  const { stdout, stderr } = repo.run("git", ["commit", "-q", "-m", "Work", ...args], { env });
  return { made: head() !== before, output: stdout + stderr };
}

export const refusedFor = (text) => ({ made: false, output: expect.stringContaining(text) });
export const accepted = { made: true, output: expect.any(String) };
