import { existsSync, realpathSync } from "node:fs";

export function within(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The path without symbolic links, or nothing if it does not exist. */
export function real(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}
