import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProjectSize } from "../generate.ts";
import { sessionChange } from "../layer/change.ts";
import { sourcePath } from "../layer/code.ts";
import { seeded } from "../layer/random.ts";
import { binary, type Command, checkout, memlint, node, run } from "./process.ts";

/** A generated project, with its history. The last commit is one session's change. */
export interface Workspace {
  root: string;
  cache: string;
  git(...args: string[]): void;
  /** Edits a fact and adds a log, differently each time, so that no cache has seen either. */
  change(): void;
  /** Adds a function to a source file, differently each time. */
  changeCode(): void;
  commit(): void;
  /** Returns the files to how they began. */
  reset(): void;
  /** Gives the command that git would run before a commit. */
  installHook(): Command;
}

export async function withWorkspace<Result>(
  { seed, logs, live, archived, sources }: ProjectSize & { seed: number },
  use: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "memlint-bench-"));
  const root = join(folder, "project");
  try {
    // Generated in another process, because a large parent is slow to start children.
    const counts = [seed, logs, live, archived, sources].map(String);
    run(checkout, node("--import", "tsx", "bench/write-layer.ts", root, ...counts));
    return await use(repositoryAt(root, seed));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function repositoryAt(root: string, seed: number): Workspace {
  const random = seeded(seed + 1);
  const continuity = join(root, "memory/continuity.md");
  let changes = 0;
  const git = (...args: string[]): void => void run(root, ["git", ...args]);
  const commit = (): void => {
    git("add", "-A");
    git("commit", "-q", "--no-verify", "-m", "Work");
  };
  const change = (): void => {
    const files = sessionChange(random, readFileSync(continuity, "utf8"), ++changes);
    for (const [file, text] of Object.entries(files)) writeFileSync(join(root, file), text);
  };
  const changeCode = (): void =>
    appendFileSync(join(root, sourcePath(++changes % 20)), `export function added${changes}(): void {}\n`);
  const reset = (): void => {
    git("reset", "-q", "--hard", "start");
    git("clean", "-qfd");
  };
  const installHook = (): Command => {
    mkdirSync(join(root, "node_modules/.bin"), { recursive: true });
    symlinkSync(binary, join(root, "node_modules/.bin/memlint"));
    run(root, memlint("init", "--hook"));
    const hook: Command = [join(root, ".git/hooks/pre-commit")];
    // A hook that checked nothing would be very fast.
    appendFileSync(continuity, "\n<<<<<<< ours\n");
    git("add", "-A");
    run(root, hook, 1);
    reset();
    return hook;
  };

  git("config", "user.name", "Benchmark");
  git("config", "user.email", "benchmark@example.com");
  git("config", "gc.auto", "0");
  change();
  commit();
  git("tag", "start");
  // As a clone would be.
  git("gc", "-q");
  return { root, cache: join(root, ".git/memlint/cache"), git, change, changeCode, commit, reset, installHook };
}
