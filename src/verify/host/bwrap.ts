import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { MemlintError } from "../../core/model/errors.ts";
import type { Phase } from "../model.ts";
import { scriptsNamedBy, shellWords } from "../scripts.ts";
import type { Checkout } from "./checkout.ts";
import { real, within } from "./paths.ts";
import { toolPaths } from "./tools.ts";

export interface SandboxOptions {
  /** The user's repository and the run folder, which no command may read. */
  secret: string[];
  /** What `--mount` shows to the commands that have a network. */
  mount: string[];
  /** The user's dependency folders, as absolute paths. */
  dependencies: string[];
}

/** Gives the words that go before `sh -c COMMAND`. */
export type Sandbox = (checkout: Checkout, phase: Phase, command: string) => [string, ...string[]];

export function bubblewrap({ secret, mount, dependencies }: SandboxOptions): Sandbox {
  const searchPath = (process.env.PATH ?? "").split(":").filter(isAbsolute);
  const program = searchPath.map((folder) => join(folder, "bwrap")).find((path) => existsSync(path));
  if (!program) {
    throw new MemlintError(
      "--via bwrap needs bubblewrap, which is not on the PATH. On Linux, install it with `apt install bubblewrap` " +
        "or `dnf install bubblewrap`. Elsewhere, give --via a container command.",
    );
  }
  const missing = mount.find((path) => !existsSync(path));
  if (missing) throw new MemlintError(`--mount ${missing} does not exist.`);

  const existing = (paths: string[]): string[] =>
    [...new Set(paths.flatMap((path) => real(path) ?? []))].filter((path) => path !== "/");
  // Each is replaced by an empty folder that vanishes. A read-only /run would still offer its sockets.
  const emptied = existing([homedir(), "/tmp", "/var/tmp", tmpdir(), "/run"]).sort();
  const closed = outermost(existing(secret)).filter(
    (path) => !emptied.some((folder) => within(path, folder) || within(folder, path)),
  );
  const shown = (paths: string[]): string[] =>
    outermost(
      paths.filter((path) => [...emptied, ...closed].some((folder) => path !== folder && within(path, folder))),
    ).flatMap((path) => ["--ro-bind", path, path]);

  const programFolders = [...searchPath, ...dependencies.map((folder) => join(folder, "bin"))];
  const tools = toolPaths(programFolders, real(homedir()) ?? homedir()).filter(
    (path) => !secret.some((folder) => within(folder, path)),
  );

  return (checkout, phase, command) => {
    const online = phase === "hook" || phase === "judge" || phase === "setup";
    // A holdout's files lie outside the repository, so that only the holdout sees them.
    const named = phase === "holdout" ? shellWords(command).flat() : scriptsNamedBy(command, "");
    const own = named
      .map((word) => word.replace(/^(?:~|\$HOME)(?=\/)/, homedir()))
      .filter((path) => isAbsolute(path) && existsSync(path));
    return [
      program,
      // Run as root, bubblewrap keeps the capability to undo its own mounts unless told otherwise.
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", ...(online ? ["--share-net"] : [])],
      ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
      ...[...emptied, ...closed].flatMap((folder) => ["--tmpfs", folder]),
      ...shown([...tools, ...own, ...(online ? [...mount, ...existing(["/etc/resolv.conf"])] : [])]),
      ...(online ? mount.filter((path) => [...emptied, ...closed].includes(path)) : []).flatMap((path) => [
        "--ro-bind",
        path,
        path,
      ]),
      ...["--bind", checkout.folder, checkout.folder],
      ...checkout.mounts().flatMap(({ from, to }) => (from ? ["--ro-bind", from, to] : ["--tmpfs", to])),
      ...closed.flatMap((folder) => ["--remount-ro", folder]),
      ...["--chdir", checkout.root],
    ];
  };
}

function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && within(path, other)));
}
