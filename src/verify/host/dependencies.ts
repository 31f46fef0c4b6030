import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { hasRealParent, isLink, real, within } from "./paths.ts";
import { runProgram } from "./program.ts";
import type { Base } from "./snapshot.ts";

export type Sharing = "link" | "mount" | "copy";

/** For the sandbox: `from`, read-only, at `to`. Without `from`, an empty folder that may be written. */
export interface Mount {
  from?: string;
  to: string;
}

/** Where runners write inside `node_modules`. */
export const caches = [".cache", ".vite", ".vite-temp", ".vitest", ".tmp"];

/** The ignored dependency folders beside the base's files, from the top. */
export function dependenciesOf({ top, files, folders }: Base): string[] {
  return [...folders]
    .flatMap((folder) => ["node_modules", ".venv", "venv"].map((name) => join(folder, name)))
    .filter((path) => !folders.has(path) && !files.has(path) && existsSync(join(top, path, ".")));
}

interface Move {
  top: string;
  checkout: string;
  source: string;
  target: string;
}

/** Gives the checkout one dependency folder, with whatever led to the user's code leading to the checkout's. */
export async function share(sharing: Sharing, folder: string, top: string, checkout: string): Promise<Mount[]> {
  const move = { top, checkout, source: realpathSync(join(top, folder)), target: join(checkout, folder) };
  const { source, target } = move;
  if (!hasRealParent(target) || isLink(target) || existsSync(target)) return [];
  const node = basename(folder) === "node_modules";

  if (sharing === "copy") {
    await runProgram("cp", [...(process.platform === "darwin" ? ["-Rpc"] : ["-a", "--reflink=auto"]), source, target]);
    for (const { name, link } of node ? packagesIn(move) : []) {
      if (!link) continue;
      rmSync(join(target, name));
      symlinkSync(link, join(target, name));
    }
    for (const { name, text } of node ? [] : relocatedScripts(move)) writeFileSync(join(target, name), text);
    return [];
  }

  if (sharing === "link") {
    if (node) mirror(move, target, source);
    else symlinkSync(source, target);
    return [];
  }

  const aside = mkdtempSync(`${checkout}-dependencies-`);
  if (node) {
    // Nothing can be mounted on a path that a read-only folder lacks, so the caches need a mirror to live in.
    const inner = ".memlint/node_modules";
    mirror(move, aside, join(target, inner));
    for (const name of [inner, ...caches]) mkdirSync(join(aside, name), { recursive: true });
    const writable = caches.map((name) => ({ to: join(target, name) }));
    // Packages from `npm link` or a `file:` dependency, which may lie in a hidden folder.
    const linked = packagesIn(move)
      .flatMap(({ link = "" }) => (isAbsolute(link) && !within(top, link) && real(link)) || [])
      .map((path) => ({ from: path, to: path }));
    return [...linked, { from: aside, to: target }, { from: source, to: join(target, inner) }, ...writable];
  }
  const scripts = relocatedScripts(move).map(({ name, text }, index) => {
    writeFileSync(join(aside, String(index)), text, { mode: 0o755 });
    return { from: join(aside, String(index)), to: join(target, name) };
  });
  return [{ from: source, to: target }, ...scripts];
}

/** A link for each package and not one for the folder, so that caches and `npm ci` stay out of the original. */
function mirror(move: Move, folder: string, packages: string): void {
  mkdirSync(folder, { recursive: true });
  for (const { name, link } of packagesIn(move)) {
    if (name.includes("/")) mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(link ?? join(packages, name), join(folder, name));
  }
}

/** The packages and programs of a `node_modules`. For one that is a link, `link` is where it leads in the checkout. */
function packagesIn(move: Move, scope = ""): { name: string; link?: string }[] {
  const { top, checkout, source, target } = move;
  return readdirSync(join(source, scope), { withFileTypes: true }).flatMap((entry) => {
    const name = join(scope, entry.name);
    if (caches.includes(name)) return [];
    if (entry.isDirectory() && /^(?:@[^/]+|\.bin)$/.test(name)) return packagesIn(move, name);
    if (!entry.isSymbolicLink()) return { name };
    const original = resolve(source, scope, readlinkSync(join(source, name)));
    const [from, to] = within(original, source) ? [source, target] : [top, checkout];
    const moved = relative(join(target, scope), join(to, relative(from, original))) || ".";
    return { name, link: within(original, from) ? moved : original };
  });
}

/** A virtual environment names its own place in its scripts, and the project's in its editable installs. */
function relocatedScripts({ top, checkout, source }: Move): { name: string; text: Buffer }[] {
  const namesIn = (folder: string): string[] =>
    existsSync(join(source, folder))
      ? readdirSync(join(source, folder), { withFileTypes: true })
          .filter((entry) => !entry.isSymbolicLink())
          .map((entry) => join(folder, entry.name))
      : [];
  const editable = namesIn("lib")
    .flatMap((python) => namesIn(join(python, "site-packages")))
    .filter((name) => /\.(?:pth|egg-link)$|\/__editable__[^/]*\.py$/.test(name));
  return [...namesIn("bin"), ...editable].flatMap((name) => {
    const stats = statSync(join(source, name));
    const text = stats.isFile() && stats.size < 2 ** 20 ? readFileSync(join(source, name), "utf8") : "";
    const moved = text.replaceAll(top, (_, at: number) =>
      /[\w.-]/.test(text[at + top.length] ?? "") ? top : checkout,
    );
    return moved === text || text.includes("\0") ? [] : { name, text: Buffer.from(moved) };
  });
}
