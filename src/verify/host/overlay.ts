import { mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { programPath } from "../../core/host/search-path.ts";
import { hasRealParent, isLink } from "./paths.ts";
import { runProgram } from "./program.ts";

/**
 * A folder of the user's, shown at `target` with Linux's overlay file system: a command reads the original, and what
 * it writes goes to `changes`. Unlike a copy, it costs the same at any size.
 */
export interface Overlay {
  /** Holds `changes`, and all else that the mount needs. */
  folder: string;
  changes: string;
  target: string;
}

/**
 * What a command says, or names, when an overlay is in its way. It cannot remove or rename the overlaid folders, and
 * programs that work through a daemon or as another user do not see them, or do not start.
 */
export const needsCopies =
  /resource busy|cross-device link|Input\/output error|\bE(?:BUSY|XDEV|IO)\b|\b(?:sudo|docker|podman|snap-confine)\b/i;

/** `home` is a private folder in which to keep the changes. */
export function createOverlay(source: string, target: string, home: string): Overlay {
  const folder = mkdtempSync(join(home, "overlay-"));
  // Mount options cannot hold every path, so they name links instead.
  symlinkSync(source, join(folder, "lower"));
  const changes = join(folder, "changes", basename(target));
  mkdirSync(changes, { recursive: true });
  symlinkSync(changes, join(folder, "upper"));
  return { folder, changes, target };
}

const mountAll = `mount=$1; shift
while [ "$1" != -- ]; do
  (cd "$1" && exec "$mount" -n -t overlay -o "lowerdir=lower,upperdir=upper,workdir=$2,userxattr,index=off,volatile" overlay "$3") || exit 126
  shift 3
done
shift; exec "$@"`;

/** The words that start a command with the overlays mounted, for it alone. The mounts end when it does. */
export function withOverlays(overlays: readonly Overlay[]): string[] {
  // A hook may have replaced a folder on the way with a link that leads out of its checkout.
  const mounts = overlays
    .filter(({ target }) => hasRealParent(target) && !isLink(target))
    .flatMap(({ folder, target }) => {
      mkdirSync(target, { recursive: true });
      // `volatile` saves a sync of the whole disk, and in return wants a new work folder each time.
      return [folder, basename(mkdtempSync(join(folder, "work-"))), target];
    });
  if (mounts.length === 0) return [];
  // Absolute paths, since a command's PATH may hold folders of the checkout.
  const [unshare = "unshare", mount = "mount"] = [programPath("unshare"), programPath("mount")];
  const [user, group] = [process.getuid?.(), process.getgid?.()];
  // A user mounts as the root of a new user namespace, and then becomes themselves again.
  const [asRoot, asUser] =
    user === 0 ? [[], []] : [["--map-root-user"], [unshare, `--map-user=${user}`, `--map-group=${group}`, "--"]];
  return [unshare, "--mount", ...asRoot, "/bin/sh", "-c", mountAll, "sh", mount, ...mounts, "--", ...asUser];
}

/** Whether this system lets the user overlay these folders. That takes Linux 5.11, and user namespaces. */
export async function canOverlay(sources: string[], home: string): Promise<boolean> {
  if (process.platform !== "linux") return false;
  const trial = sources.map((source, index) => createOverlay(source, join(home, `trial-${index}`), home));
  const [program, ...args] = [...withOverlays(trial), "true"];
  return runProgram(program, args).then(
    () => true,
    () => false,
  );
}
