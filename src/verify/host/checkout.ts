import { constants, copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Change, isManifest } from "../protection.ts";
import { type Mount, type Sharing, share } from "./dependencies.ts";
import { fingerprint } from "./fingerprint.ts";
import { hasRealParent, isLink } from "./paths.ts";
import { despiteReadOnly, removeFolder } from "./program.ts";
import { type Base, copyIndex } from "./snapshot.ts";
import { excluding, gitId, gitList, gitOn, type Stage, stageAll } from "./stage.ts";

/** One candidate's private copy of the base. */
export class Checkout {
  readonly folder: string;
  /** Where commands run. */
  readonly root: string;
  /** What the files should be: the base, and then what the hook last left. */
  tree: string;

  readonly #base: Base;
  readonly #stage: Stage;
  readonly #pack: string[];
  /** Dependencies and what the set-up made. They outlive a clean-up, and are never part of a patch. */
  #prepared: string[] = [];
  #seal: string | undefined;
  readonly #mounts = new Map<string, Mount[]>();

  /** Without a `pack`, the checkout's repository borrows the user's objects. */
  constructor(base: Base, home: string, pack: string[]) {
    // Some tools name a project after its folder.
    this.folder = join(home, "work", basename(base.top).replace(/[^\w.-]/g, "_") || "project");
    this.root = join(this.folder, base.prefix, ".");
    this.tree = base.tree;
    this.#base = base;
    this.#pack = pack;
    const settings = ["core.fileMode=true", "core.trustctime=true", "core.checkStat=default"];
    this.#stage = { ...base.stage, workTree: this.folder, index: join(home, "index"), settings };
    mkdirSync(this.root, { recursive: true });
  }

  async create(): Promise<void> {
    await this.revertEdits();
    this.#writeRepository();
  }

  async revertEdits(): Promise<void> {
    await gitOn(this.#stage, ["read-tree", "--reset", "-u", this.tree]);
  }

  /** Removes every file that is neither in the tree nor prepared, and whatever was done to the repository. */
  async clean(): Promise<void> {
    await despiteReadOnly(this.folder, () => gitOn(this.#stage, ["clean", "-ffdxq", ...excluding(this.#prepared)]));
    this.#writeRepository();
  }

  async shareDependencies(sharing: Sharing, folders: string[]): Promise<void> {
    for (const folder of folders) {
      this.#mounts.set(join(this.folder, folder), await share(sharing, folder, this.#base.top, this.folder));
    }
    this.#prepared = sharing === "mount" ? [] : folders;
  }

  /** bubblewrap makes its mount points before it locks itself in, and would follow a link to do so. */
  mounts(): Mount[] {
    return [...this.#mounts].flatMap(([folder, mounts]) => (hasRealParent(folder) && !isLink(folder) ? mounts : []));
  }

  /** Keeps the files that the set-up added. Its edits to the tree are undone, or the patch would not be what passed. */
  async keepSetup(): Promise<void> {
    await this.revertEdits();
    const added = await gitList(this.#stage, ["ls-files", "-z", "--others", "--directory"]);
    this.#prepared = added.map((path) => path.replace(/\/$/, ""));
  }

  sealPrepared(): void {
    this.#seal ??= this.#fingerprint();
  }

  /** Whether the prepared files changed since they were sealed. If so, the next clean-up removes them. */
  dropPreparedIfChanged(): boolean {
    if (this.#seal === this.#fingerprint()) return false;
    this.#prepared = [];
    this.#seal = undefined;
    return true;
  }

  /** Takes the files as they are now for the tree, and tells how that differs from the base. */
  async capture(): Promise<Change[]> {
    await stageAll(this.#stage, this.#prepared);
    const [tree, fields] = await Promise.all([
      gitId(this.#stage, ["write-tree"]),
      gitList(this.#stage, ["diff-index", "--cached", "-z", "--no-renames", this.#base.tree]),
    ]);
    this.tree = tree;
    const text = async (id = ""): Promise<string> =>
      /^0+$/.test(id) ? "" : (await gitOn(this.#stage, ["cat-file", "blob", id])).toString();
    const changes: Change[] = [];
    for (let index = 0; index < fields.length; index += 2) {
      const [, , before, after] = (fields[index] as string).split(" ");
      const path = fields[index + 1] as string;
      changes.push(isManifest(path) ? { path, texts: [await text(before), await text(after)] } : { path });
    }
    return changes;
  }

  /** The files of the tree that have been edited or deleted since. */
  edited(): Promise<string[]> {
    return gitList(this.#stage, ["ls-files", "-z", "--modified"]);
  }

  patch(): Promise<Buffer> {
    const args = ["diff-tree", "--patch", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv"];
    return gitOn(this.#base.stage, [...args, this.#base.tree, this.tree]);
  }

  /** Puts a file where any wrapper that shows the checkout shows it too, and returns its path from the top. */
  deliver(name: string, content: Buffer | string): string {
    const path = `.git/memlint/${name}`;
    writeFileSync(join(this.folder, path), content);
    return path;
  }

  remove(): Promise<void> {
    return removeFolder(dirname(this.#stage.index));
  }

  #fingerprint(): string {
    return fingerprint(this.#prepared.map((path) => join(this.folder, path)));
  }

  /** A repository with the base as its one commit. Written directly, it costs less than starting `git init`. */
  #writeRepository(): void {
    const { commit } = this.#base;
    const gitDir = join(this.folder, ".git");
    rmSync(gitDir, { recursive: true, force: true });
    for (const folder of ["objects/info", "objects/pack", "refs/heads", "memlint"]) {
      mkdirSync(join(gitDir, folder), { recursive: true });
    }
    const format = commit.length === 64 ? "1\n[extensions]\nobjectFormat = sha256" : "0";
    const user = "[user]\nname = memlint\nemail = memlint@localhost\n[commit]\ngpgSign = false";
    writeFileSync(join(gitDir, "config"), `[core]\nrepositoryFormatVersion = ${format}\n${user}\n`);
    writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
    writeFileSync(join(gitDir, "refs/heads/main"), `${commit}\n`);
    if (this.#pack.length === 0) writeFileSync(join(gitDir, "objects/info/alternates"), `${this.#stage.objects}\n`);
    for (const file of this.#pack) {
      copyFileSync(file, join(gitDir, "objects/pack", basename(file)), constants.COPYFILE_FICLONE);
    }
    // The index stays that of the base, so `git diff` shows a hook what the attempts before it changed.
    const baseIndex = `${this.#stage.index}-base`;
    if (this.tree === this.#base.tree) copyIndex(this.#stage.index, baseIndex);
    copyIndex(baseIndex, join(gitDir, "index"));
  }
}
