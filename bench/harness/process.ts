import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export type Command = [program: string, ...args: string[]];

export const checkout = resolve(import.meta.dirname, "../..");
export const binary = join(checkout, "dist/cli/memlint.cjs");

/** Extra certificates add about 30 ms to every start of Node, which would flatten every ratio. */
const unset = /^(NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$|GIT_)/;

export const env: Record<string, string> = {
  ...(Object.fromEntries(Object.entries(process.env).filter(([name]) => !unset.test(name))) as Record<string, string>),
  PATH: `${dirname(process.execPath)}${delimiter}${process.env.PATH}`,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
};

export function node(...args: string[]): Command {
  return [process.execPath, ...args];
}

export function memlint(...args: string[]): Command {
  return node(binary, ...args);
}

/** A lint that does all its work. One that prints would only repeat the last run, which is no yardstick for other commands. */
export const FULL_LINT = ["lint", "--output", devNull];

/** The layers have no errors, so any other status than the expected one means that something else was measured. */
export function run(cwd: string, [program, ...args]: Command, expected = 0): { stdout: Buffer; stderr: Buffer } {
  const { error, status, signal, stdout, stderr } = spawnSync(program, args, { cwd, env, maxBuffer: 2 ** 30 });
  if (status === expected) return { stdout, stderr };
  const ending = error?.message ?? signal ?? `status ${status}`;
  const output = `${stdout ?? ""}${stderr ?? ""}`.slice(-2000);
  throw new Error(`${[program, ...args].join(" ")} ended with ${ending}, not status ${expected}.\n${output}`);
}

/** The most memory that a Node command held, in MB. */
export function peakMemory(cwd: string, [program, ...args]: Command): number {
  const probe = join(import.meta.dirname, "peak-memory.cjs");
  // Linux starts a child's peak at the size of its parent, so the command is the child of a shell and not of this.
  const { stderr } = run(cwd, ["sh", "-c", '"$@"; exit $?', "sh", program, "--require", probe, ...args]);
  const kilobytes = /^peak-memory (\d+)$/m.exec(stderr.toString())?.[1];
  if (!kilobytes) throw new Error(`${args.join(" ")} did not report its memory.`);
  return (Number(kilobytes) * 1024) / 1e6;
}
