import { resolve } from "node:path";
import { git, tryGit } from "../../core/host/git.ts";
import type { Repository } from "../../core/host/repository.ts";
import type { MergeSettings } from "../model.ts";

/** `patterns` start at the layer's root. git is asked about each as if it were the name of a file. */
export function inspectMergeSettings({ top, prefix }: Repository, patterns: string[]): MergeSettings {
  const [attributesFile = "", configFile = ""] = git(top, [
    "rev-parse",
    "--git-path",
    "info/attributes",
    "--git-path",
    "config",
  ])
    .split("\n")
    .map((path) => resolve(top, path));
  const input = patterns.map((pattern) => `${prefix}${pattern}\0`).join("");
  const answers = git(top, ["check-attr", "-z", "--stdin", "merge"], { input }).split("\0");
  const config = tryGit(top, ["config", "-z", "--get-regexp", "^merge\\..*\\.driver$"]).stdout.toString();
  return {
    attributesFile,
    configFile,
    attributes: new Map(patterns.map((pattern, at) => [pattern, answers[at * 3 + 2] ?? ""])),
    drivers: new Map(
      [...config.matchAll(/merge\.(.*)\.driver\n([^\0]*)\0/g)].map(([, name = "", command = ""]) => [name, command]),
    ),
  };
}

export function setConfig(root: string, file: string, entries: (readonly [key: string, value: string])[]): void {
  for (const entry of entries) git(root, ["config", "--file", file, "--replace-all", ...entry]);
}
