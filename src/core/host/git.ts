import { MemlintError } from "../model/errors.ts";

export interface GitOptions {
  input?: string;
  env?: Record<string, string | undefined>;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** Runs git and leaves its status to the caller. */
export function tryGit(cwd: string, args: string[], { input, env }: GitOptions = {}): GitResult {
  // Loaded on first use: it costs a tenth of a cached lint, which starts no process.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd, input, env: plain(env), maxBuffer: 2 ** 31 });
  if (error && status === null) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new MemlintError(
      missing ? "This needs git, which is not on the PATH. Install git." : `git: ${error.message}`,
    );
  }
  return { status: status ?? 128, stdout, stderr: stderr.toString().trim() };
}

const PATHSPEC_SETTINGS = ["LITERAL", "GLOB", "NOGLOB", "ICASE"].map((kind) => `GIT_${kind}_PATHSPECS`);

/** Editors such as Magit change how git reads paths for a commit, and its hooks inherit that. */
function plain(env: GitOptions["env"] = process.env): GitOptions["env"] {
  const set = PATHSPEC_SETTINGS.filter((name) => env[name]);
  return set.length === 0 ? env : { ...env, ...Object.fromEntries(set.map((name) => [name, "0"])) };
}

export function git(cwd: string, args: string[], options?: GitOptions): string {
  const { status, stdout, stderr } = tryGit(cwd, args, options);
  if (status !== 0) throw new MemlintError(`git ${args[0]} failed: ${stderr}`);
  return stdout.toString();
}

export function resolveCommit(cwd: string, name: string): string | undefined {
  const { status, stdout } = tryGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

export function isShallow(cwd: string): boolean {
  return git(cwd, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
}
