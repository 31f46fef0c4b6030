import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { real, within } from "./paths.ts";

/** What installers and version managers keep beside `bin` or `shims`. Their credentials lie there too, so not all. */
const besideBin = "bin lib lib64 libexec include pyvenv.cfg version versions installs plugins registry git".split(" ");

/** The files and folders that the programs in `folders` need in order to run. */
export function toolPaths(folders: string[], home: string): string[] {
  const paths = new Set<string>();
  const addInstallation = (folder: string): void => {
    paths.add(folder);
    if (dirname(folder) === home || !/^(?:s?bin|shims)$/.test(basename(folder))) return;
    for (const name of besideBin) paths.add(join(dirname(folder), name));
  };

  for (const folder of new Set(folders)) {
    if (!isAbsolute(folder) || within(home, folder) || !existsSync(folder) || !statSync(folder).isDirectory()) continue;
    addInstallation(folder);
    if (existsSync(join(folder, "rustup"))) paths.add(process.env.RUSTUP_HOME ?? join(home, ".rustup"));
    // The system's own folders hold thousands of links, which stay within the system.
    if (/^\/(?:usr\/)?s?bin$/.test(folder)) continue;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const program = entry.isSymbolicLink() && real(join(folder, entry.name));
      if (!program) continue;
      const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
      if (!packages && basename(dirname(program)) === "bin") addInstallation(dirname(program));
      else paths.add(packages ?? program);
    }
  }
  return [...paths].filter((path) => existsSync(path));
}
