import { join, posix } from "node:path";
import { upward } from "./packages.ts";
import type { Workspace } from "./plan.ts";
import { shellWord } from "./template.ts";

/** Yarn Plug'n'Play keeps packages in archives and has no `node_modules/.bin`, so only Yarn can start memlint. */
export interface PlugAndPlay {
  /** Whether the project installs memlint that way now. */
  isInUse: boolean;
  /** Starts memlint from the top of the repository. */
  command: string;
  /** The layer's root, as seen from where that command runs memlint. */
  root: string;
  /** A line of shell that makes `memlint` mean that command, if the project works that way when the line runs. */
  definition: string;
}

export function plugAndPlay({ top, folder, exists, read }: Workspace): PlugAndPlay {
  const owner = upward(folder).find((path) => /"memlint"\s*:/.test(read(join(top, path, "package.json")) ?? ""));
  const project = upward(owner ?? "").find((path) => exists(join(top, path, "yarn.lock"))) ?? "";
  const [loader, manifest] = [posix.join(project, ".pnp.cjs"), posix.join(owner ?? "", "package.json")];
  const command = `yarn ${owner ? `--cwd ${shellWord(`./${owner}`)} ` : ""}run memlint`;
  const root = owner ? "../".repeat(owner.split("/").length) + folder : folder;
  const isInstalled = `[ -f ${shellWord(loader)} ] && grep -qs '"memlint" *:' -- ${shellWord(manifest)}`;
  return {
    isInUse: owner !== undefined && exists(join(top, loader)),
    command,
    root,
    definition: `if ${isInstalled}; then memlint() { ${command} "$@"${owner ? ` --root ${shellWord(root)}` : ""}; }; fi`,
  };
}
