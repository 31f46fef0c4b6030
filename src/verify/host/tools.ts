import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { existingPath, liesIn } from "./paths.ts";

/** What installers and version managers keep beside `bin` or `shims`. It is a list since credentials lie there too. */
const besideBin = "bin lib lib64 libexec include pyvenv.cfg version versions installs plugins registry git".split(" ");

/** A virtual environment's own programs, and those of the Python that it was made from. */
export function programFoldersOf(environment: string): string[] {
  const settings = join(environment, "pyvenv.cfg");
  const python = existsSync(settings) && /^home *= *(.+)$/m.exec(readFileSync(settings, "utf8"))?.[1];
  return [join(environment, "bin"), ...(python ? [python] : [])];
}

/** The files and folders that the programs in `folders` need in order to run. */
export function toolPaths(folders: string[], home: string): string[] {
  const paths = new Set<string>();
  const addInstallation = (folder: string): void => {
    paths.add(folder);
    if (dirname(folder) === home || !/^(?:s?bin|shims)$/.test(basename(folder))) return;
    for (const name of besideBin) paths.add(join(dirname(folder), name));
  };

  for (const folder of new Set(folders)) {
    if (!isAbsolute(folder) || liesIn(home, folder) || !existsSync(folder) || !statSync(folder).isDirectory()) continue;
    addInstallation(folder);
    if (existsSync(join(folder, "rustup"))) paths.add(process.env.RUSTUP_HOME ?? join(home, ".rustup"));
    if (existsSync(join(folder, "gofmt"))) {
      const modules = process.env.GOMODCACHE ?? join(process.env.GOPATH?.split(":")[0] ?? join(home, "go"), "pkg/mod");
      for (const path of [modules, dirname(dirname(realpathSync(join(folder, "gofmt"))))])
        if (!liesIn(home, path)) paths.add(path);
    }
    // The system's own folders hold thousands of links, which stay within the system.
    if (/^\/(?:usr\/)?s?bin$/.test(folder)) continue;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const program = entry.isSymbolicLink() && existingPath(join(folder, entry.name));
      if (!program) continue;
      const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
      if (!packages && basename(dirname(program)) === "bin") addInstallation(dirname(program));
      else paths.add(packages ?? program);
    }
  }
  return [...paths].filter((path) => existsSync(path));
}
