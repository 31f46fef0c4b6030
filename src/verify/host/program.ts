import { spawn } from "node:child_process";
import { MemlintError } from "../../core/model/errors.ts";

export interface ProgramOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: Buffer | string;
}

/** Runs one of memlint's own tools without blocking, so that candidates really work side by side. */
export function runProgram(program: string, args: string[], { cwd, env, input }: ProgramOptions = {}): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Detached, so that Ctrl-C reaches only memlint, and a clean-up is never cut short.
    const child = spawn(program, args, { cwd, env, detached: true });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.on("error", ({ message }) => reject(new MemlintError(`Cannot run ${program}: ${message}`)));
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.stdin.on("error", () => {}).end(input);
    child.on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(stdout));
      else reject(new MemlintError(`${program} failed: ${Buffer.concat(stderr).toString().trim().slice(0, 1000)}`));
    });
  });
}

/** Tests and package managers leave read-only folders behind, which stop whatever removes files. */
export async function despiteReadOnly(folder: string, remove: () => Promise<unknown>): Promise<void> {
  await remove().catch(async () => {
    await runProgram("chmod", ["-R", "u+rwX", folder]);
    await remove();
  });
}

export function removeFolder(folder: string): Promise<void> {
  return despiteReadOnly(folder, () => runProgram("rm", ["-rf", folder]));
}
