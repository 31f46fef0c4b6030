/** Writes a repository with a layer and its code, to benchmark or profile. */
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { generateProject } from "./generate.ts";
import { env } from "./harness/process.ts";
import { commitsOf } from "./layer/commits.ts";

const [root, ...counts] = process.argv.slice(2);
if (!root || counts.length !== 5 || !counts.every((count) => /^\d+$/.test(count))) {
  console.error("Usage: tsx bench/write-layer.ts NEW_FOLDER SEED LOGS LIVE ARCHIVED SOURCE_FILES");
  process.exit(2);
}
const [seed, logs, live, archived, sources] = counts.map(Number) as [number, number, number, number, number];
const commits = commitsOf(generateProject({ seed, logs, live, archived, sources }), sources);

// It fails on a folder that is already there, whose files the checkout could overwrite.
mkdirSync(root);
const git = (args: string[], input?: Buffer): unknown => execFileSync("git", args, { cwd: root, env, input });
git(["init", "-q", "-b", "main"]);
git(["fast-import", "--quiet"], Buffer.concat(Array.from(commits, (part) => Buffer.from(part))));
git(["reset", "-q", "--hard"]);
