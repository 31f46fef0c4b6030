import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { findRepository, type Repository } from "../../core/host/repository.ts";
import { findRoot, isFolder, realPath } from "../../core/host/root.ts";
import { MemlintError } from "../../core/model/errors.ts";
import { CONFIG } from "../../core/model/layout.ts";
import { liesIn } from "./paths.ts";

/** Globs start at the root, so one that is written as an absolute path loses the part above that. */
export function globFromRoot(glob: string, root: string): string {
  const [, negation = "", path = ""] = /^(!?)(.*)$/s.exec(glob) ?? [];
  const real = isAbsolute(path) && realPath(path);
  // Any other leading slash stands for the root, as in .gitignore.
  return real && liesIn(real, findRepository(root)?.top ?? root) ? negation + (relative(root, real) || ".") : glob;
}

/** Verifying needs no layer. Without one, the root is the nearest folder with a configuration, else the current one. */
export function findVerifyRoot(given: string | undefined): { root: string; repository: Repository } {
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
