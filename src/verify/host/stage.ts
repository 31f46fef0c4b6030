import { inheritedEnvironment } from "./environment.ts";
import { runProgram } from "./program.ts";

/**
 * A working tree, seen through an index and an object store of memlint's own. The git folder is always the user's,
 * for its ignore rules and filters, and is only read. A checkout's `.git` is the hook's to edit, so it is never trusted.
 */
export interface Stage {
  gitDir: string;
  workTree: string;
  index: string;
  objects: string;
  settings?: string[];
}

/** Turns off whatever would write to the git folder, run its hooks, or make git overlook a change. */
const settings = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.sparseCheckout=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.fsync=none",
  "index.sparse=false",
  "submodule.recurse=false",
  "checkout.workers=0",
];

const identity = { NAME: "memlint", EMAIL: "memlint@localhost" };

export function gitOn(stage: Stage, args: string[], input?: Buffer | string): Promise<Buffer> {
  const options = [...settings, ...(stage.settings ?? [])].flatMap((setting) => ["-c", setting]);
  const env = {
    ...inheritedEnvironment(),
    GIT_DIR: stage.gitDir,
    GIT_WORK_TREE: stage.workTree,
    GIT_INDEX_FILE: stage.index,
    GIT_OBJECT_DIRECTORY: stage.objects,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_AUTHOR_NAME: identity.NAME,
    GIT_AUTHOR_EMAIL: identity.EMAIL,
    GIT_COMMITTER_NAME: identity.NAME,
    GIT_COMMITTER_EMAIL: identity.EMAIL,
  };
  return runProgram("git", [...options, ...args], { cwd: stage.workTree, env, input });
}

/** For a command that prints one object id. */
export async function gitId(stage: Stage, args: string[]): Promise<string> {
  return (await gitOn(stage, args)).toString().trim();
}

/** For a command that prints a list under `-z`. */
export async function gitList(stage: Stage, args: string[]): Promise<string[]> {
  return (await gitOn(stage, args)).toString().split("\0").slice(0, -1);
}

/** The texts of blobs, by id. An id that names nothing is left out. */
export async function gitBlobs(stage: Stage, ids: string[]): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  const output = ids.length > 0 ? await gitOn(stage, ["cat-file", "--batch"], `${ids.join("\n")}\n`) : Buffer.alloc(0);
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("utf8", at, start - 1).split(" ");
    if (size !== undefined) blobs.set(id, output.toString("utf8", start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}

export function excluding(paths: readonly string[]): string[] {
  return paths.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, "\\$&")}`);
}

/**
 * Like `git add -A`, except that it returns nested repositories instead of adding them: git fails on an empty one,
 * and would later run with the configuration of any other.
 */
export async function stageAll(stage: Stage, leftOut: readonly string[]): Promise<string[]> {
  await gitOn(stage, ["add", "--update"]);
  const listing = await gitOn(stage, ["ls-files", "-z", "--others", "--exclude-standard", ...excluding(leftOut)]);
  // A file's name need not be UTF-8. Latin-1 turns any bytes into a string and back.
  const names = listing.toString("latin1").split("\0").slice(0, -1);
  const files = names.filter((name) => !name.endsWith("/"));
  if (files.length > 0) {
    const input = Buffer.from(`${files.join("\0")}\0`, "latin1");
    await gitOn(stage, ["update-index", "--add", "--replace", "-z", "--stdin"], input);
  }
  return names.filter((name) => name.endsWith("/")).map((name) => Buffer.from(name.slice(0, -1), "latin1").toString());
}
