import type { LayerFile } from "./layer.ts";
import { linkedPath } from "./link-target.ts";
import { isNote } from "./roles.ts";

/**
 * The paths that a link may mean. It is broken only if none of them exists. An agent that reads a note also tries
 * the root, and the folder that holds `.cursor/` or the like, which is where an `mdc:` link starts.
 */
export function waysOfLink({ path, role }: Pick<LayerFile, "path" | "role">, url: string): string[] {
  const beside = `${/^(?:.*\/)?(?=\.[^/]+\/)/.exec(path)?.[0] ?? ""}.`;
  const files = !isNote(role) ? [path] : url.startsWith("mdc:") ? [beside, ".", path] : [path, beside, "."];
  const ways = files.map((file) => linkedPath(file, isNote(role) ? url.replace(/^mdc:/, "") : url));
  // From the root, a link that climbs leaves the project, where nothing can be said to be missing.
  return [...new Set(ways)].filter((way, at) => at === 0 || !way?.startsWith("../")).flatMap((way) => way ?? []);
}
