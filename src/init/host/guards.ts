import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { git } from "../../core/host/git.ts";
import { findRepository, type Repository } from "../../core/host/repository.ts";
import { isFolder } from "../../core/host/root.ts";
import { isExecutable } from "../../core/host/search-path.ts";
import type { Hooks } from "../model.ts";
import { isTaken, staysIn } from "./workspace.ts";

/** Whether commits and CI run memlint on the layer at `root`. It starts one git process, and never throws. */
export function installedGuards(root: string): { hook: boolean; ci: boolean } {
  const repository = findRepository(root);
  if (!repository) return { hook: false, ci: false };
  const ci = hasJob(repository, "github") || hasJob(repository, "gitlab");
  try {
    return { hook: inspectHooks(repository).guarded, ci };
  } catch {
    // Without a git that works here, no hook runs either.
    return { hook: false, ci };
  }
}

const lefthookFiles = ["lefthook", ".lefthook", ".config/lefthook", "lefthook-local", ".lefthook-local"].flatMap(
  (name) => ["yml", "yaml", "toml", "json", "jsonc"].map((extension) => `${name}.${extension}`),
);

export function inspectHooks({ top, prefix }: Repository): Hooks {
  const [folder = "", gitFolder = ""] = git(top, ["rev-parse", "--git-path", "hooks", "--git-common-dir"])
    .split("\n")
    .map((path) => resolve(top, path));
  const hook = join(folder, "pre-commit");
  const script = textOf(hook);
  const isActive = isExecutable(hook);
  const guards = (file: string): boolean => runsMemlint(textOf(file), /memlint\b.*--staged|id: ["']?memlint/, prefix);
  const found = (owner: Hooks["owner"], file: string, ...reached: string[]): Hooks => {
    const merge = join(owner === "husky" ? dirname(file) : folder, "pre-merge-commit");
    const guarded = isActive && [hook, ...reached].some(guards);
    // git's own sample of that hook runs the pre-commit hook, and the pre-commit framework's runs the same checks.
    const delegates = guarded && /^[^#\n]*[/.]pre-commit\b/m.test(textOf(merge));
    return { owner, file, isActive, guarded, merge: { file: merge, guarded: delegates || guards(merge) } };
  };

  if (!staysIn(top, folder) && !staysIn(gitFolder, folder)) return found("shared", hook);
  // husky 9 keeps its own scripts in `.husky/_`, and earlier versions point git at `.husky` itself.
  const husky = join(basename(folder) === "_" ? dirname(folder) : folder, "pre-commit");
  if (basename(folder) === "_" || basename(folder) === ".husky") return found("husky", husky, husky);

  const fragments = join(folder, "pre-commit.d");
  if (script !== "" && existsSync(fragments))
    return found("fragments", fragments, ...filesIn(fragments).filter(isExecutable));

  // A fresh clone has a manager's configuration before it has that manager's hook.
  const isFree = !isTaken(hook);
  const lefthook = lefthookFiles.map((name) => join(top, name)).filter(existsSync);
  if (lefthook[0] && (isFree || script.includes("lefthook"))) return found("lefthook", lefthook[0], ...lefthook);
  const framework = join(top, ".pre-commit-config.yaml");
  if (existsSync(framework) && (isFree || script.includes("pre-commit.com"))) {
    return found("pre-commit", framework, framework, `${hook}.legacy`);
  }
  const dormant = [join(top, prefix, ".husky"), join(top, ".husky")].find(existsSync);
  if (isFree) return dormant ? found("husky", join(dormant, "pre-commit")) : found("nobody", hook);
  return found(script.startsWith("#!/bin/sh\n# memlint refuses ") ? "memlint" : "other", hook);
}

export function hasJob({ top, prefix }: Repository, forge: "github" | "gitlab"): boolean {
  const pipeline = join(top, ".gitlab-ci.yml");
  const included = (): string[] => textOf(pipeline).match(/(?<=^[^#\n]*)(?<![\w./-])[\w./-]+\.ya?ml/gm) ?? [];
  const files =
    forge === "github"
      ? filesIn(join(top, ".github/workflows")).filter((file) => /\.ya?ml$/.test(file))
      : [pipeline, ...included().map((path) => join(top, path))];
  return files.some((file) =>
    runsMemlint(textOf(file), /memlint(?: lint\b| --[a-z])|(?:run:|-) +\S*memlint\s*$/, prefix),
  );
}

/** A repository may hold several layers: one below the git root has to be named, and the one at the root must not be. */
function runsMemlint(text: string, command: RegExp, prefix: string): boolean {
  const lines = text.split("\n").filter((line) => !/^\s*#/.test(line));
  const calls = lines.filter((line) => command.test(line));
  if (prefix === "") return calls.some((line) => !/--root(?![ =]\.\/?(?:\s|$))/.test(line));
  const unquoted = (words: string): string => words.replace(/\.\/|["'\\]/g, "").replace(/\/?(?:[\s=,[\]:;]|$)/g, " ");
  return calls.length > 0 && unquoted(` ${lines.join(" ")}`).includes(unquoted(` ${prefix}`).replace(/ +$/, " "));
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

function filesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
