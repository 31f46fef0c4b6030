import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { MemlintError, messageOf } from "../model/errors.ts";
import type { Repository } from "./repository.ts";

/** A holder that was killed stops refreshing its lock, which another writer then takes over. */
const STALE_MS = 5000;

/** One writer at a time for each layer. The lock lies in the git folder, or else in the system's temporary one. */
export async function withLock<Result>(
  root: string,
  repository: Repository | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = repository ? join(repository.gitDir, "memlint") : tmpdir();
  const name = `memlint-${createHash("sha256").update(root).digest("hex").slice(0, 16)}`;
  let release: () => Promise<void>;
  try {
    mkdirSync(folder, { recursive: true });
    const options = { realpath: false, stale: STALE_MS, onCompromised: () => {} };
    const attempt = (): Promise<() => Promise<void>> => lockfile.lock(join(folder, name), options);
    release = await attempt().catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
      return lockfile.lock(join(folder, name), {
        ...options,
        retries: { retries: 1500, factor: 1, minTimeout: 30, randomize: true },
      });
    });
  } catch (error) {
    const isHeld = (error as NodeJS.ErrnoException).code === "ELOCKED";
    throw new MemlintError(
      isHeld
        ? "Another memlint has been writing to this layer for a minute. Try again later."
        : `Cannot lock the layer: ${messageOf(error)}. Nothing was written.`,
    );
  }
  try {
    return await work();
  } finally {
    // If the lock was taken over meanwhile, the check of each file before its write has kept both writers safe.
    await release().catch(() => {});
  }
}
