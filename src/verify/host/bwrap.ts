import { existsSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { programPath } from "../../core/host/search-path.ts";
import { MemlintError } from "../../core/model/errors.ts";
import type { Phase } from "../model.ts";
import { scriptsNamedBy, shellWords } from "../scripts.ts";
import type { Checkout } from "./checkout.ts";
import { existingPath, liesIn } from "./paths.ts";
import { programFoldersOf, toolPaths } from "./tools.ts";

export interface SandboxOptions {
  /** The user's repository and the run folder, which no command may read. */
  secret: string[];
  /** What `--mount` shows to the commands that have a network. */
  mount: string[];
  /** The user's dependency folders, as absolute paths. */
  dependencies: string[];
  /** The packages that those link to, which may lie in a hidden folder. */
  linked: string[];
}

/** Gives the words that go before `sh -c COMMAND`. */
export type Sandbox = (checkout: Checkout, phase: Phase, command: string) => string[];

export function bubblewrap({ secret, mount, dependencies, linked }: SandboxOptions): Sandbox {
  const searchPath = (process.env.PATH ?? "").split(":").filter(isAbsolute);
  const program = programPath("bwrap");
  if (!program) {
    throw new MemlintError(
      "--via bwrap needs bubblewrap, which is not on the PATH. On Linux, install it with `apt install bubblewrap` " +
        "or `dnf install bubblewrap`. Elsewhere, give --via a container command.",
    );
  }
  const missing = mount.find((path) => !existsSync(path));
  if (missing) throw new MemlintError(`--mount ${missing} does not exist.`);

  const existing = (paths: string[]): string[] =>
    [...new Set(paths.flatMap((path) => existingPath(path) ?? []))].filter((path) => path !== "/");
  // These appear empty, and what is written there is discarded. Read-only would not do for /run, with its sockets.
  const emptied = existing([homedir(), "/tmp", "/var/tmp", tmpdir(), "/run"]).sort();
  // These appear empty and read-only.
  const closed = outermost(existing(secret)).filter(
    (path) => !emptied.some((folder) => liesIn(path, folder) || liesIn(folder, path)),
  );
  // Brings back, read-only, those of the paths that would be hidden.
  const shown = (paths: string[]): string[] =>
    outermost(
      paths.filter((path) => [...emptied, ...closed].some((folder) => path !== folder && liesIn(path, folder))),
    ).flatMap((path) => ["--ro-bind", path, path]);

  const programFolders = [...searchPath, ...dependencies.flatMap(programFoldersOf)];
  const tools = toolPaths(programFolders, existingPath(homedir()) ?? homedir()).filter(
    (path) => !secret.some((folder) => liesIn(folder, path)),
  );

  return (checkout, phase, command) => {
    const online = phase === "hook" || phase === "judge" || phase === "setup";
    // A holdout's files lie outside the repository, so that only the holdout sees them.
    const named = phase === "holdout" ? shellWords(command).flat() : scriptsNamedBy(command, "");
    const own = named
      .map((word) => word.replace(/^(?:~|\$HOME)(?=\/)/, homedir()))
      .filter((path) => isAbsolute(path) && existsSync(path));
    // With an empty home, Go would compile its standard library for every command. The hook never sees this cache.
    const goCache = join(checkout.home, "go-cache");
    mkdirSync(goCache, { recursive: true });
    return [
      program,
      // Run as root, bubblewrap keeps the capability to undo its own mounts unless told otherwise.
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", ...(online ? ["--share-net"] : [])],
      ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
      ...[...emptied, ...closed].flatMap((folder) => ["--tmpfs", folder]),
      ...shown([...tools, ...linked, ...own, ...(online ? [...mount, ...existing(["/etc/resolv.conf"])] : [])]),
      ...(online ? mount.filter((path) => [...emptied, ...closed].includes(path)) : []).flatMap((path) => [
        "--ro-bind",
        path,
        path,
      ]),
      // The checkout is a mount point of its own, so that a hook cannot replace it with a link.
      ...[dirname(checkout.folder), checkout.folder].flatMap((folder) => ["--bind", folder, folder]),
      ...(online ? [] : ["--bind", goCache, goCache, "--setenv", "GOCACHE", goCache]),
      ...closed.flatMap((folder) => ["--remount-ro", folder]),
      ...["--chdir", checkout.root],
    ];
  };
}

function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && liesIn(path, other)));
}
