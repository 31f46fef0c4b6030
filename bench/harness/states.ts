/** The states of the files and the cache in which a command is measured. Each starts from the same layer. */
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { type Command, memlint, run } from "./process.ts";
import type { Trial } from "./timing.ts";
import type { Workspace } from "./workspace.ts";

export type State = (workspace: Workspace, command: Command) => Trial;

/** memlint does not cache a file that changed in the last 20 ms, and nobody runs it that soon. */
const settle = (): Promise<void> => setTimeout(60);

async function warm({ root, reset }: Workspace, command: Command): Promise<void> {
  reset();
  await settle();
  run(root, command);
}

/** The same command has just run. */
export const unchanged: State = (workspace, command) => ({
  before: () => warm(workspace, command),
  timed: () => run(workspace.root, command),
});

/** For commands that write, and so cannot run twice on the same files. */
export const linted: State = (workspace, command) => ({
  before: () => warm(workspace, memlint()),
  timed: () => run(workspace.root, command),
});

export const edited: State = (workspace, command) => ({
  async before() {
    await warm(workspace, command);
    workspace.change();
    await settle();
  },
  timed: () => run(workspace.root, command),
});

/** The commit before this one went through the same command. */
export const staged: State = ({ root, git, change, commit, reset }, command) => {
  const stage = async (): Promise<void> => {
    change();
    await settle();
    git("add", "-A");
  };
  return {
    async before() {
      reset();
      await stage();
      run(root, command);
      commit();
      await stage();
    },
    timed: () => run(root, command),
  };
};

/** The same, when each commit also changes a source file. */
export const stagedWithCode: State = (workspace, command) =>
  staged({ ...workspace, change: () => [workspace.change(), workspace.changeCode()] }, command);

/** As in a fresh clone, so the time includes writing a cache. The old one is put back to keep other trials short. */
export const uncached: State = ({ root, cache, reset }, command) => {
  const aside = `${cache}-aside`;
  return {
    async before() {
      reset();
      mkdirSync(cache, { recursive: true });
      renameSync(cache, aside);
      await settle();
    },
    timed: () => run(root, command),
    after() {
      // Not forced: if the command left no cache here, it may have been reading one from somewhere else.
      rmSync(cache, { recursive: true });
      renameSync(aside, cache);
    },
  };
};
