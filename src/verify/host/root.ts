import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRepository, type Repository } from "../../core/host/repository.ts";
import { findRoot, isFolder, realPath } from "../../core/host/root.ts";
import { MemlintError } from "../../core/model/errors.ts";
import { CONFIG } from "../../core/model/layout.ts";

/** Verifying needs no layer. Without one, the root is the nearest folder with a configuration, else the current one. */
export function findProject(given: string | undefined): { root: string; repository: Repository } {
  const start = findRoot(given) ?? realPath(given ?? ".");
  if (!isFolder(start)) throw new MemlintError(`--root ${given} is not a folder.`);
  const { top } = findRepository(start) ?? {};
  if (!top) throw new MemlintError(`verify needs a git repository, and ${start} is not in one. Run git init.`);

  let root = start;
  if (given === undefined && findRoot(start) === undefined) {
    while (root !== top && !existsSync(join(root, CONFIG))) root = dirname(root);
    if (!existsSync(join(root, CONFIG))) root = start;
  }
  return { root, repository: findRepository(root) as Repository };
}
