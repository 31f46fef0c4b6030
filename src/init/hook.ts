import { join, posix, relative } from "node:path";
import { CONTINUITY } from "../core/model/layout.ts";
import type { Hooks } from "./model.ts";
import { asking, joined, type Plan, type Workspace, writing } from "./plan.ts";
import { filled, guardName, shellWord } from "./template.ts";
import { plugAndPlay } from "./yarn.ts";

const binary = "node_modules/.bin/memlint";

/** Where a project may have installed memlint, from the top of the repository. */
export function binariesOf(folder: string): string[] {
  return folder ? [`./${posix.join(folder, binary)}`, binary] : [binary];
}

/** Installs the hooks, joins those that are there, or says which lines to add. It never replaces a hook. */
export function planHook(workspace: Workspace, hooks: Hooks, isOnPath: boolean, hasLayer = true): Plan {
  const { top, folder, exists } = workspace;
  const binaries = binariesOf(folder);
  const local = binaries.find((path) => exists(join(top, path)));
  const yarn = plugAndPlay(workspace);
  const argsFor = (root: string): string =>
    `lint --staged${hasLayer ? "" : " --allow-empty"}${root && ` --root ${shellWord(root)}`}`;
  const args = argsFor(folder);
  const command = yarn.isInUse ? `${yarn.command} ${argsFor(yarn.root)}` : `${shellWord(local ?? "memlint")} ${args}`;
  const continuity = shellWord(posix.join(folder, CONTINUITY));
  const line = `${hasLayer ? `[ ! -f ${continuity} ] || ` : ""}${command} || exit`;
  const script = (name: string): string =>
    filled(workspace.template(name), {
      // Notes may lie anywhere, so only memlint can tell that a branch has none.
      isThere: hasLayer ? `[ -f ${continuity} ]` : "true",
      wasThere: hasLayer ? ` || git cat-file -e HEAD:${continuity} 2>/dev/null` : "",
      // A linked worktree often has no dependencies of its own. The hook's path leads to those of the main one.
      binaries: ["", '"${0%/.git/*}"/'].flatMap((base) => binaries.map((path) => base + shellWord(path))).join(" "),
      arguments: args,
      yarn: yarn.definition,
    });
  return joined([
    hooks.guarded ? joined([]) : placed(workspace, hooks, script("hook.sh"), command, line),
    hooks.merge.guarded ? joined([]) : placedForMerges(workspace, hooks, script("merge-hook.sh"), line),
    hooks.guarded || local || isOnPath || yarn.isInUse
      ? joined([])
      : asking(`Install memlint: the hook runs ${binary}, or else memlint on the PATH.`),
  ]);
}

function created(file: string, script: string): Plan {
  return writing({ action: "create", file, text: `#!/bin/sh\n${script}`, executable: true });
}

/** git runs no pre-commit hook for a merge without conflicts. */
function placedForMerges(workspace: Workspace, { owner, merge: { file } }: Hooks, script: string, line: string): Plan {
  const { exists, read } = workspace;
  if (owner !== "shared" && !exists(file)) return created(file, script);
  const text = owner === "shared" ? undefined : read(file);
  if (text !== undefined && (owner === "husky" || text.startsWith("#!/bin/sh\n# memlint refuses ")))
    return extended(file, text, script);
  return asking(`To check merges that have no conflict, add this line to ${file}:`, line);
}

function placed(
  workspace: Workspace,
  { owner, file, isActive }: Hooks,
  script: string,
  command: string,
  line: string,
): Plan {
  const { top, folder, read } = workspace;
  const name = relative(top, file);
  const id = guardName(folder);
  const scalar = /^[\w ./-]+$/.test(command) ? command : JSON.stringify(command);
  switch (owner) {
    case "nobody":
      return created(file, script);
    case "fragments":
      return created(join(file, `60-${id}`), script);
    case "memlint":
    case "husky": {
      const text = read(file);
      const inactive =
        owner === "husky"
          ? "husky is not active in this clone. Install the project's dependencies."
          : `Make ${name} executable, or git will ignore it.`;
      return joined([
        text === undefined ? created(file, script) : extended(file, text, script),
        isActive ? joined([]) : asking(inactive),
      ]);
    }
    case "lefthook":
      return asking(
        `Add this to ${name} and run \`lefthook install\`:`,
        ...["pre-commit:", "  commands:", `    ${id}:`, `      run: ${scalar}`],
      );
    case "pre-commit":
      return asking(
        `Add this under \`repos:\` in ${name} and run \`pre-commit install\`:`,
        ...["- repo: local", "  hooks:", `    - id: ${id}`, `      name: ${id}`, `      entry: ${scalar}`],
        ...["      language: system", "      pass_filenames: false", "      always_run: true"],
      );
    case "shared":
      return asking(
        `The hooks of this repository lie outside it, where others may use them. To guard it, add this line to ${file}:`,
        line,
      );
    case "other":
      return asking(`${name} is another hook, and was left alone. Add this line near its top:`, `${command} || exit`);
  }
}

/** Ours goes first. Last, an `exit` or `cd` could skip it, and its success could hide a failure before it. */
function extended(file: string, text: string, script: string): Plan {
  if (text.includes(script)) return joined([]);
  const [opening = ""] = /^(?:#!.*\n)?(?:\s*\. .*husky\.sh.*\n)?/.exec(text.replaceAll("\r", " ")) ?? [];
  const rest = text.slice(opening.length);
  return writing({ action: "extend", file, text: `${text.slice(0, opening.length)}${script}\n${rest}` });
}
