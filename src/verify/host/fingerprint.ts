import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasRealParent } from "./paths.ts";

/** Where runners keep their caches inside `node_modules`. */
const cache = /\/node_modules\/\.(?:cache|vite|vite-temp|vitest|tmp)$/;

/**
 * Changes whenever anything under the paths does, since no program can set a file's change time.
 * Caches change on every run, so they are removed rather than compared.
 */
export function fingerprint(paths: string[]): string {
  const lines: string[] = [];
  const visit = (path: string): void => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) lines.push(`${path} ${stats?.ctimeMs} ${stats?.size}`);
    else if (cache.test(path)) rmSync(path, { recursive: true, force: true });
    else {
      lines.push(`${path}/ ${stats.ino}`);
      for (const name of readdirSync(path)) visit(join(path, name));
    }
  };
  paths.filter(hasRealParent).forEach(visit);
  return lines.join("\n");
}
