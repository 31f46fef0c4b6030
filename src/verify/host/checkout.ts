import { constants, copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { ChangedFile } from "../protection.ts";
import { isJudgedByText } from "../test-files.ts";
import { copyDependency, type DependencyFolder, isProject, LINKED, linkedFolders, relocate } from "./dependencies.ts";
import { fingerprint } from "./fingerprint.ts";
import { createOverlay, type Overlay } from "./overlay.ts";
import { hasRealParent, isLink } from "./paths.ts";
import { despiteReadOnly, removeFolder } from "./program.ts";
import { type Base, copyIndex } from "./snapshot.ts";
import { excluding, gitBlobs, gitId, gitList, gitOn, type Stage, stageAll } from "./stage.ts";

/** One candidate's private copy of the base. */
export class Checkout {
  /** Holds `folder`, and what belongs to it without being part of it. */
  readonly home: string;
  readonly folder: string;
  /** Where commands run. */
  readonly root: string;
  /** What the files should be: the base, and then what the hook last left. */
  tree: string;
  /** What to mount for each command. */
  overlays: Overlay[] = [];

  readonly #base: Base;
  readonly #stage: Stage;
  readonly #pack: string[];
  /** Dependencies and what the set-up made. They outlive a clean-up, and are never part of a patch. */
  #prepared: string[] = [];
  #seal: string | undefined;
  #patch: { tree: string; bytes: Promise<Buffer> } | undefined;

  /** Without a `pack`, the checkout's repository borrows the user's objects. */
  constructor(base: Base, home: string, pack: string[]) {
    // Some tools name a project after its folder.
    this.folder = join(home, "work", basename(base.top).replace(/[^\w.-]/g, "_") || "project");
    this.root = join(this.folder, base.prefix, ".");
    this.tree = base.tree;
    this.#base = base;
    this.home = home;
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

  /** A linked project is overlaid where it lies, so that it still finds its own dependencies. */
  overlayDependencies(dependencies: DependencyFolder[], linked: string[]): void {
    this.overlays = linked.filter(isProject).map((path) => createOverlay(path, path, this.home));
    for (const dependency of this.#makeRoomFor(dependencies)) {
      const overlay = createOverlay(realpathSync(dependency.original), join(this.folder, dependency.place), this.home);
      relocate(dependency, this.#base.top, this.folder, overlay.changes);
      this.overlays.push(overlay);
    }
  }

  async copyDependencies(dependencies: DependencyFolder[]): Promise<void> {
    this.overlays = [];
    const placed = this.#makeRoomFor(dependencies);
    const linked = linkedFolders(placed, this.#base.top);
    rmSync(join(this.folder, LINKED), { recursive: true, force: true });
    if (linked.length > 0) this.#prepared.push(LINKED);
    for (const dependency of [...placed, ...linked]) {
      const target = join(this.folder, dependency.place);
      // It may have come with a folder around it.
      if (placed.includes(dependency) || !existsSync(target)) await copyDependency(dependency, target);
      relocate(dependency, this.#base.top, this.folder, target, linked);
    }
  }

  /** Makes an empty folder for each dependency, and leaves out any whose place the hook's files have taken. */
  #makeRoomFor(dependencies: DependencyFolder[]): DependencyFolder[] {
    const placed = dependencies.filter(({ place }) => {
      const target = join(this.folder, place);
      if (place.startsWith("../")) rmSync(target, { recursive: true, force: true });
      if (!existsSync(dirname(target)) && hasRealParent(dirname(target))) mkdirSync(dirname(target));
      if (!hasRealParent(target) || isLink(target) || existsSync(target)) return false;
      mkdirSync(target);
      return true;
    });
    this.#prepared = placed.map(({ place }) => place);
    return placed;
  }

  /** Keeps the files that the set-up added. Its edits to the tree are undone, or the patch would not be what passed. */
  async keepSetup(): Promise<void> {
    await this.revertEdits();
    const added = await gitList(this.#stage, ["ls-files", "-z", "--others", "--directory"]);
    this.#prepared.push(...added.map((path) => path.replace(/\/$/, "")));
  }

  /** Notes the state of the prepared files, unless that is noted already. */
  sealPrepared(): void {
    this.#seal ??= this.#fingerprint();
  }

  preparedHaveChanged(): boolean {
    return this.#seal !== this.#fingerprint();
  }

  /** Lets the next clean-up remove the prepared files. */
  dropPrepared(): void {
    this.#prepared = [];
    this.#seal = undefined;
  }

  /** Makes the files as they are now the new `tree`, and tells how that differs from the base. */
  async capture(): Promise<ChangedFile[]> {
    await stageAll(this.#stage, this.#prepared);
    const [tree, fields] = await Promise.all([
      gitId(this.#stage, ["write-tree"]),
      gitList(this.#stage, ["diff-index", "--cached", "-z", "--no-renames", this.#base.tree]),
    ]);
    this.tree = tree;
    const changes = Array.from({ length: fields.length / 2 }, (_, index) => ({
      path: fields[2 * index + 1] as string,
      ids: (fields[2 * index] as string).split(" ").slice(2, 4),
    }));
    const blobs = await gitBlobs(
      this.#stage,
      changes.flatMap(({ path, ids }) => (isJudgedByText(path) ? ids : [])),
    );
    const text = (id = ""): string => blobs.get(id) ?? "";
    return changes.map(({ path, ids }) =>
      isJudgedByText(path) ? { path, texts: [text(ids[0]), text(ids[1])] } : { path },
    );
  }

  /** While `read` lasts, the checkout's repository has the whole of `tree` staged, as just before a commit. */
  async whileStaged<Result>(read: () => Promise<Result>): Promise<Result> {
    copyIndex(this.#stage.index, join(this.folder, ".git/index"));
    writeFileSync(join(this.folder, ".git/objects/info/alternates"), `${this.#stage.objects}\n`);
    try {
      return await read();
    } finally {
      this.#writeRepository();
    }
  }

  /** The files of the tree that have been edited or deleted since. */
  edited(): Promise<string[]> {
    return gitList(this.#stage, ["ls-files", "-z", "--modified"]);
  }

  patch(): Promise<Buffer> {
    const args = ["diff-tree", "--patch", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv"];
    if (this.#patch?.tree !== this.tree) {
      this.#patch = { tree: this.tree, bytes: gitOn(this.#base.stage, [...args, this.#base.tree, this.tree]) };
    }
    return this.#patch.bytes;
  }

  /** Puts a file where any wrapper that shows the checkout shows it too, and returns its path from the top. */
  deliver(name: string, content: Buffer | string): string {
    const path = `.git/memlint/${name}`;
    writeFileSync(join(this.folder, path), content);
    return path;
  }

  remove(): Promise<void> {
    return removeFolder(this.home);
  }

  #fingerprint(): string {
    const prepared = this.#prepared.map((path) => join(this.folder, path));
    return fingerprint([...prepared, ...this.overlays.map(({ changes }) => changes)]);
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
