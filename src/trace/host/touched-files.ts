import { git } from "../../core/host/git.ts";
import { fromRoot } from "../../core/host/git-source.ts";
import type { Repository } from "../../core/host/repository.ts";

/** The files that each commit changed, relative to the root, from one run of git. */
export function filesTouchedBy({ top, prefix }: Repository, hashes: string[]): Map<string, string[]> {
  const flags = ["-z", "--no-show-signature", "--no-renames", "--name-only", "-c", "--root"];
  const output = git(top, ["log", "--no-walk=unsorted", "--stdin", "--format=%x1e%H", ...flags], {
    input: `${hashes.join("\n")}\n`,
  });
  const records = output.split("\x1e").slice(1);
  return new Map(
    records.map((record) => {
      const [hash = "", ...paths] = record.split(/\0\n?/).filter(Boolean);
      return [hash.slice(0, hashes[0]?.length), paths.map((path) => fromRoot(prefix, path))];
    }),
  );
}
