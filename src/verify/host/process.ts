import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Exit } from "../model.ts";
import { openOutputFile } from "./output-file.ts";
import { liesIn } from "./paths.ts";

export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  /** The checkout. Whatever still runs in it afterwards is killed. */
  folder: string;
  /** Where the output is gathered. The file is gone afterwards. */
  outputPath: string;
  seconds: number;
  signal: AbortSignal;
}

export interface Finished extends Exit {
  output: string;
  milliseconds: number;
}

/** Time for a wrapper such as `docker run` to pass SIGTERM on. */
const graceMilliseconds = 1000;

/** Runs one of the user's commands. When it returns, nothing that the command started is left. */
export async function runProcess({ argv, cwd, env, folder, outputPath, seconds, signal }: Launch): Promise<Finished> {
  const started = performance.now();
  const file = openOutputFile(outputPath, (name) => send(-(child.pid as number), name));
  const child: ChildProcess = spawn(argv[0] as string, argv.slice(1), {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", file.descriptor, file.descriptor],
  });

  let stopping: Promise<void> | undefined;
  let timedOut = false;
  const stop = (): void => {
    if (child.pid) stopping ??= stopGroup(child.pid);
  };
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();

  try {
    const [code, killedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    clearTimeout(timer);
    await stopping;
    send(-(child.pid as number), "SIGKILL");
    killStrays(folder, `${outputPath} (deleted)`);
    const exitCode = code ?? 128 + constants.signals[killedBy];
    return { exitCode, timedOut, milliseconds: Math.round(performance.now() - started), output: file.close() };
  } catch (error) {
    file.close();
    throw error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}

async function stopGroup(leader: number): Promise<void> {
  const deadline = performance.now() + graceMilliseconds;
  send(-leader, "SIGTERM");
  while (send(-leader, 0) && performance.now() < deadline) await sleep(20);
  send(-leader, "SIGKILL");
}

/**
 * Kills the children that left their process group, known by working in `folder` or writing to `output`. It spares
 * a process with a terminal, which is a person looking around, and memlint's own children, which belong to another step.
 */
export function killStrays(folder: string, output?: string): void {
  if (process.platform !== "linux") return;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (!liesIn(readlinkSync(`/proc/${pid}/cwd`), folder) && readlinkSync(`/proc/${pid}/fd/1`) !== output) continue;
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const [, parent, , , terminal] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      if (terminal === "0" && Number(parent) !== process.pid) send(Number(pid), "SIGKILL");
    } catch {
      // It has ended, or belongs to another user.
    }
  }
}

/** Whether the process, or with a negative id the group, was there to get the signal. */
export function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}
