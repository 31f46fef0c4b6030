import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { pathWithin } from "../../core/host/root.ts";
import { existingPath, liesIn } from "./paths.ts";
import { runProgram } from "./program.ts";
import type { Base } from "./snapshot.ts";

/** A `node_modules` or a virtual environment of the user's, of which each checkout gets a private version. */
export interface DependencyFolder {
  /** The absolute path by which the user knows it. */
  original: string;
  /** Where it goes, from the top of a checkout. An environment from outside the repository goes beside the checkout. */
  place: string;
}

const pythonProject = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|requirements[^/]*\.txt|Pipfile)$/;

/** The ignored dependency folders beside the base's files, and the virtual environment that is in use. */
export function dependenciesOf({ top, prefix, files, folders }: Base): DependencyFolder[] {
  const isEnvironment = (path: string): boolean => existsSync(join(path, "pyvenv.cfg"));
  const byName = [...folders].flatMap((folder) =>
    ["node_modules", ".venv", "venv"].map((name) => join(top, folder, name)),
  );
  const projects = new Set([".", prefix, ...[...files].filter((file) => pythonProject.test(file)).map(dirname)]);
  const besideProjects = [...projects].flatMap((folder) =>
    entriesOf(join(top, folder)).map((name) => join(top, folder, name)),
  );
  const inUse = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"].map((name) =>
    resolve(top, prefix, process.env[name] ?? ".venv"),
  );
  const found = [
    ...byName.filter((path) => existsSync(`${path}/.`)),
    ...[...besideProjects, ...inUse].filter(isEnvironment),
  ];

  const inside = found.filter((path) => liesIn(path, top));
  const outside = found.filter((path) => !inside.some((other) => existingPath(other) === existingPath(path)));
  return [...new Set([...inside, ...outside])]
    .map((original, index) => ({ original, place: pathWithin(top, original) ?? `../environment-${index}` }))
    .filter(({ place }) => !folders.has(place) && !files.has(place));
}

function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Copies the folder, as clones where the file system can. The time goes on making files, which cores can share. */
export async function copyDependency({ original }: DependencyFolder, target: string): Promise<void> {
  const source = realpathSync(original);
  const flags = process.platform === "darwin" ? ["-RPpc"] : ["-a", "--reflink=auto"];
  const names = readdirSync(source).filter((name) => name !== ".git");
  const parts = Math.min(availableParallelism(), 8, names.length);
  mkdirSync(target, { recursive: true });
  const copies = Array.from({ length: parts }, (_, part) =>
    runProgram("cp", [...flags, "--", ...names.filter((_, index) => index % parts === part), target], { cwd: source }),
  );
  for (const result of await Promise.allSettled(copies)) if (result.status === "rejected") throw result.reason;
}

/** Writes into `folder` each link and script of the dependency that leads to the user's code, led to the checkout's. */
export function relocate(
  dependency: DependencyFolder,
  top: string,
  checkout: string,
  folder: string,
  linked: DependencyFolder[] = [],
): void {
  const source = realpathSync(dependency.original);
  const target = join(checkout, dependency.place);
  const moves: [from: string, to: string][] = [
    [dependency.original, target],
    [source, target],
    [top, checkout],
  ];
  const replace = (name: string): string => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    rmSync(join(folder, name), { force: true });
    return join(folder, name);
  };

  for (const { name, written, destination } of linksIn(dependency)) {
    const [from, to] = moves.find(([path]) => liesIn(destination, path)) ?? [];
    const real = existingPath(destination) ?? destination;
    const isCopied = linked.some(({ original }) => liesIn(real, original));
    const copy = from && to ? join(to, relative(from, destination)) : isCopied && join(checkout, LINKED, real);
    const moved = copy ? relative(dirname(join(target, name)), copy) || "." : destination;
    if (moved !== written) symlinkSync(moved, replace(name));
  }

  // A virtual environment names its own place in its scripts, and the project's in its editable installs.
  const paths = new RegExp(`(?:${moves.map(([from]) => from.replace(/[^\w/]/g, "\\$&")).join("|")})(?![\\w.-])`, "g");
  for (const name of basename(dependency.original) === "node_modules" ? [] : scriptsIn(source)) {
    const { size, mode } = statSync(join(source, name));
    const text = size < 2 ** 20 ? readFileSync(join(source, name), "utf8") : "";
    const moved = text.replace(paths, (path) => new Map(moves).get(path) as string);
    if (moved !== text && !text.includes("\0")) writeFileSync(replace(name), moved, { mode });
  }
}

/** The projects outside the repository that `npm link` or a `file:` dependency has linked in. */
export function linkedProjects(dependency: DependencyFolder, top: string): string[] {
  return linksIn(dependency)
    .flatMap(({ destination }) => existingPath(destination) ?? [])
    .filter((path) => !liesIn(path, top) && !liesIn(top, path) && !liesIn(path, realpathSync(dependency.original)));
}

/** As against a program, or a package in a package manager's store. */
export function isProject(path: string): boolean {
  return !path.includes("/node_modules/") && existsSync(`${path}/.`);
}

/** Beside a checkout. Each copy keeps its whole path below this, so it finds its own dependencies as the original does. */
export const LINKED = "../linked-projects";

/** The linked projects, every `node_modules` in which they look for packages, and what those link in. Outer folders come first. */
export function linkedFolders(dependencies: DependencyFolder[], top: string): DependencyFolder[] {
  const found = new Map<string, DependencyFolder>();
  const add = (original: string): void => {
    if (found.has(original) || existingPath(original) !== original) return;
    found.set(original, { original, place: join(LINKED, original) });
    follow({ original, place: "" });
  };
  const follow = (dependency: DependencyFolder): void => {
    for (const project of linkedProjects(dependency, top).filter(isProject)) {
      add(project);
      for (let folder = project; folder !== dirname(folder); folder = dirname(folder))
        add(join(folder, "node_modules"));
    }
  };
  dependencies.forEach(follow);
  return [...found.values()].sort((a, b) => a.original.length - b.original.length);
}

/** The packages and programs of a `node_modules` that are symbolic links. */
function linksIn(dependency: DependencyFolder, scope = ""): { name: string; written: string; destination: string }[] {
  if (basename(dependency.original) !== "node_modules") return [];
  const folder = join(realpathSync(dependency.original), scope);
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const name = join(scope, entry.name);
    if (entry.isDirectory() && /^(?:@[^/]+|\.bin)$/.test(name)) return linksIn(dependency, name);
    if (!entry.isSymbolicLink()) return [];
    const written = readlinkSync(join(folder, entry.name));
    return { name, written, destination: isAbsolute(written) ? written : resolve(folder, written) };
  });
}

/** The files of a virtual environment that may hold a path, relative to it. Links are not followed, to write nothing through one. */
function scriptsIn(environment: string): string[] {
  const inFolder = (folder: string): string[] =>
    existingPath(join(environment, folder)) === join(environment, folder) &&
    existsSync(`${join(environment, folder)}/.`)
      ? readdirSync(join(environment, folder), { withFileTypes: true })
          .filter((entry) => !entry.isSymbolicLink())
          .map((entry) => join(folder, entry.name))
      : [];
  const installed = inFolder("lib")
    .flatMap((python) => inFolder(join(python, "site-packages")))
    .map((name) => (name.endsWith(".dist-info") ? join(name, "direct_url.json") : name))
    .filter((name) => /\.(?:pth|egg-link)$|\/(?:_[^/]*editable[^/]*\.py|direct_url\.json)$/.test(name));
  return [...inFolder("bin"), ...installed].filter((name) =>
    statSync(join(environment, name), { throwIfNoEntry: false })?.isFile(),
  );
}
