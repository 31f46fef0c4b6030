import { lstatSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { caches } from "./dependencies.ts";
import { hasRealParent } from "./paths.ts";

/**
 * Changes whenever anything under the paths does, since no program can set a file's change time.
 * Runners' caches change on every run, so they are dropped instead.
 */
export function fingerprint(paths: string[]): string {
  const lines: string[] = [];
  const visit = (path: string): void => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) {
      lines.push(`${path} ${stats?.ctimeMs} ${stats?.size}`);
      return;
    }
    for (const name of readdirSync(path)) {
      const cache = caches.includes(name) && basename(path) === "node_modules";
      if (cache) rmSync(join(path, name), { recursive: true, force: true });
      else visit(join(path, name));
    }
  };
  paths.filter(hasRealParent).forEach(visit);
  return lines.join("\n");
}
