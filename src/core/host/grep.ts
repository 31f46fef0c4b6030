import { MemlintError } from "../model/errors.ts";
import type { Match, Search } from "../model/source.ts";
import { tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** `flags` choose what to look at. With a `revision`, git puts its name before each path. */
export function grep(
  { top, prefix }: Pick<Repository, "top" | "prefix">,
  { pattern, regex, within }: Search,
  flags: string[],
  revision?: string,
): Match[] | { fault: string } {
  const paths = within.map((path) => `:(literal)${prefix + path || "."}`);
  const options = [
    "-n",
    "--column",
    "-z",
    "--text",
    "--no-color",
    "--no-recurse-submodules",
    regex ? "-E" : "-F",
    "-e",
    pattern,
  ];
  const { status, stdout, stderr } = tryGit(
    top,
    ["grep", ...flags, ...options, ...(revision ? [revision] : []), "--", ...paths],
    {
      // What `.` and `[[:alpha:]]` match must not depend on the user's locale, nor git's messages on their language.
      env: { ...process.env, LC_ALL: "C" },
    },
  );
  if (status > 1) {
    if (!/^fatal: (?:-e option|command line), /.test(stderr)) throw new MemlintError(`git grep failed: ${stderr}`);
    return { fault: stderr.slice(stderr.lastIndexOf("': ") + 3) };
  }
  const skipped = (revision ? revision.length + 1 : 0) + prefix.length;
  // git's own test for binary files also skips text that is marked `-diff`, so lines with a NUL are dropped here instead.
  const rows = [...stdout.toString().matchAll(/([^\0]+)\0(\d+)\0(\d+)\0([^\n]*)\n/g)].filter(
    (row) => !row[4]?.includes("\0"),
  );
  return rows.map(([, path = "", line, byte, text = ""]) => ({
    file: path.slice(skipped),
    line: Number(line),
    column: Buffer.from(text).toString("utf8", 0, Number(byte) - 1).length + 1,
    text,
  }));
}
