import { join, relative, sep } from "node:path";
import { whyOutsideGit } from "../core/host/linked-folders.ts";
import { packageFile } from "../core/host/package.ts";
import { findRepository } from "../core/host/repository.ts";
import { programPath } from "../core/host/search-path.ts";
import { replaceFile } from "../core/host/writes.ts";
import { MemlintError, messageOf } from "../core/model/errors.ts";
import { type Forge, planCi } from "./ci.ts";
import type { InitOptions } from "./command.ts";
import { planHook } from "./hook.ts";
import { hasJob, inspectHooks } from "./host/guards.ts";
import { inspectMergeSettings, setConfig } from "./host/merge-settings.ts";
import { createFile, initRoot, isIgnored, isTaken, obstacleTo, readIfFile, staysIn } from "./host/workspace.ts";
import { planLayer } from "./layer.ts";
import { MERGED_BY_ID, planMergeDriver } from "./merge-driver.ts";
import type { InitResult } from "./model.ts";
import { findDependency } from "./packages.ts";
import { asking, joined, type Plan, type Workspace, type Write } from "./plan.ts";

/** Plans everything before it writes anything, so that a refusal leaves the folder as it was. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  const { root: given, from, layer: hasLayer = true, dryRun = false } = options;
  const root = initRoot(given, hasLayer);
  const repository = findRepository(root);
  // Without a layer, the hook and the job are all there is to add.
  const isPlain = !hasLayer && !options.hook && !options.ci;
  const hook = options.hook || !hasLayer;
  const forge = options.ci ?? (isPlain && repository ? forgeOf(repository.top) : undefined);
  if (from !== undefined && !forge) throw new MemlintError("--from says where the CI job gets memlint. Give --ci too.");
  const workspace: Workspace = {
    root,
    top: repository?.top ?? root,
    folder: repository?.prefix.slice(0, -1) ?? "",
    exists: isTaken,
    read: readIfFile,
    staysIn,
    isIgnored: (path) => isIgnored(workspace.top, path),
    template: (name) => packageFile(`templates/${name}`),
  };
  // A job that nobody asked for must not keep the hook from being added.
  const ci = options.ci || from !== undefined || (forge && findDependency(workspace)) ? forge : undefined;
  const layer = hasLayer ? planLayer(workspace, new Date().toISOString().slice(0, 10)) : joined([]);
  const plans = [confined(layer, [root])];
  if (hook || ci) {
    if (!repository)
      throw new MemlintError(
        `${hasLayer ? (hook ? "--hook" : "--ci") : "--no-layer"} needs a git repository. Run \`git init\` first.`,
      );
    // GitHub and GitLab expand these before the shell sees any quotes.
    if (/\p{Cc}|\$\{\{|\$\[\[/u.test(repository.prefix)) {
      throw new MemlintError(
        `The folder ${JSON.stringify(workspace.folder)} cannot be named safely in a script. Rename it.`,
      );
    }
    const { top, gitDir } = repository;
    // A linked worktree's git folder lies inside the main one, which holds the hooks.
    const gitFolder = gitDir.replace(/[\\/]worktrees[\\/][^\\/]+$/, "");
    if (hook) {
      const hooks = planHook(workspace, inspectHooks(repository), programPath("memlint") !== undefined, hasLayer);
      const driver = planMergeDriver(
        workspace,
        inspectMergeSettings(repository, MERGED_BY_ID),
        layer.writes.some(({ file }) => file.endsWith("continuity.md")),
      );
      plans.push(confined(joined(hasLayer ? [hooks, driver] : [hooks]), [top, gitFolder]));
    }
    if (ci && !hasJob(repository, ci)) plans.push(confined(planCi(workspace, ci, from), [top]));
  }

  if (isPlain && !ci && !(forge && repository && hasJob(repository, forge))) {
    const how = forge
      ? "commit memlint's tarball, and run this again with --from and its path"
      : "run this again with --ci github or --ci gitlab";
    plans.push(asking(`For a CI job too, ${how}.`));
  }
  const why = hasLayer && repository && whyOutsideGit(repository);
  if (why)
    plans.push(
      asking(`No hook or CI job can check memory/, since ${why}. Commit it, or run \`memlint lint\` yourself.`),
    );

  const { writes, steps } = joined(plans);
  if (!dryRun) for (const write of writes) carryOut(root, write);
  const files = writes.map(({ action, file }) => ({ action, file: relative(root, file).split(sep).join("/") }));
  return { version: 1, applied: !dryRun, files, steps };
}

function forgeOf(top: string): Forge | undefined {
  return isTaken(join(top, ".gitlab-ci.yml")) ? "gitlab" : isTaken(join(top, ".github")) ? "github" : undefined;
}

function confined(plan: Plan, bases: string[]): Plan {
  for (const { file } of plan.writes) {
    if (!bases.some((base) => staysIn(base, file))) {
      throw new MemlintError(`${file} leads out of ${bases[0]} through a link. Nothing was written.`);
    }
    const obstacle = obstacleTo(file);
    if (obstacle) throw new MemlintError(`${obstacle} is not a folder. Nothing was written.`);
  }
  return plan;
}

function carryOut(root: string, { action, file, text, executable, config }: Write): void {
  try {
    if (config) setConfig(root, file, config);
    else if (action === "create") createFile(file, text, executable);
    else replaceFile(file, text);
  } catch (error) {
    throw new MemlintError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
