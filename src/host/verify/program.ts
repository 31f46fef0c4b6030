import { spawn } from "node:child_process";
import { MemlintError } from "../../model/errors.ts";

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

export async function removeFolder(folder: string): Promise<void> {
  // Tests and package managers leave read-only folders behind.
  await runProgram("sh", ["-c", 'rm -rf "$1" 2>/dev/null || { chmod -R u+rwx "$1"; rm -rf "$1"; }', "sh", folder]);
}
