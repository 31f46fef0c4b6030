import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/**
 * Loads a bundle that lies beside the launcher, with V8's compiled code for it: compiling would take longer than a
 * cached lint. The build makes that code. Another version of Node rejects it, and then this run leaves its own.
 */
export function loadBundle<Exports>(name: string): Exports {
  const filename = join(import.meta.dirname, `${name}.cjs`);
  const codeFile = join(import.meta.dirname, `${name}.code`);
  const script = new Script(
    `(function (module, require, __dirname, __filename) {${readFileSync(filename, "latin1")}\n})`,
    {
      filename,
      cachedData: quietly(() => readFileSync(codeFile)),
    },
  );
  if (script.cachedDataRejected !== false || process.env.MEMLINT_SAVE_CODE) {
    process.on("exit", () =>
      quietly(() => {
        writeFileSync(`${codeFile}.${process.pid}`, script.createCachedData());
        renameSync(`${codeFile}.${process.pid}`, codeFile);
      }),
    );
  }
  const module = { exports: {} as Exports };
  let remark: unknown;
  const load = (path: string): unknown => {
    if (path !== "./remark.cjs") return require(path);
    remark ??= loadBundle("remark");
    return remark;
  };
  script.runInThisContext()(module, load, import.meta.dirname, filename);
  return module.exports;
}

/** The compiled code is only a cache, and the installation may be read-only. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
