import { appendFileSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, statSync, utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { commonDir, findRepository, type Repository } from "../../core/host/repository.ts";
import { liesIn } from "./paths.ts";
import { gitId, gitList, gitOn, type Stage, stageAll } from "./stage.ts";

/** The user's working tree at the start of the run. */
export interface Base extends Repository {
  stage: Stage;
  tree: string;
  commit: string;
  files: Set<string>;
  /** Those that hold the files, with "" for the top. */
  folders: Set<string>;
}

/** New objects go to `scratch`, so the user's repository gains nothing. `leftOut` holds absolute paths. */
export async function snapshot(repository: Repository, scratch: string, leftOut: string[]): Promise<Base> {
  mkdirSync(join(scratch, "objects/info"), { recursive: true });
  mkdirSync(join(scratch, "objects/pack"));
  const { stage, tree } = await treeOf(repository, scratch, leftOut);
  const [commit, files] = await Promise.all([
    gitId(stage, ["commit-tree", "--no-gpg-sign", "-m", "The base of this verification", tree]),
    gitList(stage, ["ls-files", "-z"]),
  ]);
  const folders = new Set([""]);
  for (const file of files) {
    for (let slash = file.indexOf("/"); slash >= 0; slash = file.indexOf("/", slash + 1))
      folders.add(file.slice(0, slash));
  }
  return { ...repository, stage, tree, commit, files: new Set(files), folders };
}

async function treeOf(
  { top, gitDir }: Repository,
  scratch: string,
  leftOut: string[],
): Promise<{ stage: Stage; tree: string }> {
  const objects = join(scratch, "objects");
  const stage = { gitDir, workTree: top, objects, index: join(mkdtempSync(join(scratch, "base-")), "index") };
  appendFileSync(join(objects, "info/alternates"), `${join(commonDir(gitDir), "objects")}\n`);
  copyIndex(join(gitDir, "index"), stage.index);

  const entries = await gitList(stage, ["ls-files", "-z", "--stage", "-v"]);
  const pathsOf = (pattern: RegExp): string[] =>
    entries.filter((entry) => pattern.test(entry)).map((entry) => entry.slice(entry.indexOf("\t") + 1));
  const update = async (flag: string, paths: string[]): Promise<void> => {
    if (paths.length > 0) await gitOn(stage, ["update-index", flag, "-z", "--stdin"], `${paths.join("\0")}\0`);
  };
  // Git was told not to look at these files, but the base is what is on the disk.
  await update("--no-assume-unchanged", pathsOf(/^[hs] /));
  await update(
    "--no-skip-worktree",
    pathsOf(/^[Ss] /).filter((path) => existsSync(join(top, path))),
  );
  await update("--force-remove", pathsOf(/^. 160000 /));

  const inside = leftOut.filter((path) => path !== top && liesIn(path, top)).map((path) => relative(top, path));
  // A submodule's files become plain files of the base, since the checks need them.
  for (const folder of await stageAll(stage, inside)) {
    const nested = findRepository(join(top, folder)) as Repository;
    await gitOn(stage, ["read-tree", `--prefix=${folder}/`, (await treeOf(nested, scratch, leftOut)).tree]);
  }
  return { stage, tree: await gitId(stage, ["write-tree"]) };
}

/** Git rereads the files that are no older than the index, so the copy must keep its time. */
export function copyIndex(from: string, to: string): void {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  copyFileSync(from, to);
  utimesSync(to, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

/** Packs the base, for checkouts that cannot see the user's objects from inside a sandbox. Returns the pack's files. */
export async function packBase({ stage, commit }: Base, scratch: string): Promise<string[]> {
  const args = ["pack-objects", "--quiet", "--revs", "--window=0", join(scratch, "pack")];
  const names = (await gitOn(stage, args, `${commit}\n`)).toString().trim().split("\n");
  return names.flatMap((name) => ["pack", "idx"].map((ending) => join(scratch, `pack-${name}.${ending}`)));
}
