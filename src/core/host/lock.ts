import { createHash } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { MemlintError, messageOf } from "../model/errors.ts";
import type { Repository } from "./repository.ts";

/** A holder that was killed stops refreshing its lock, which another writer then takes over. */
const STALE_MS = 5000;

/**
 * The git folder itself, since root may own `.git/memlint` after a run in a container. A sandbox may keep even that
 * read-only, and then the system's temporary folder has to do.
 */
function lockFolder(repository: Repository | undefined): string {
  if (!repository) return tmpdir();
  try {
    accessSync(repository.gitDir, constants.W_OK);
    return repository.gitDir;
  } catch {
    return tmpdir();
  }
}

/** One writer at a time for each layer. */
export async function withLock<Result>(
  root: string,
  repository: Repository | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = lockFolder(repository);
  const name = `memlint-${createHash("sha256").update(root).digest("hex").slice(0, 16)}`;
  let release: () => Promise<void>;
  try {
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
