import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/**
 * Loads a bundle that lies beside the launcher, with V8's compiled code for it: compiling would take longer than a
 * cached lint. The build makes that code. Another version of Node rejects it, and then this run leaves its own.
 */
export function loadBundle<Exports>(name: string): Exports {
  const filename = join(import.meta.dirname, `${name}.cjs`);
  const codeFile = join(import.meta.dirname, `${name}.code`);
  const source = readFileSync(filename);
  const stored = quietly(() => readFileSync(codeFile));
  const script = new Script(`(function (module, require, __dirname, __filename) {${source.toString("latin1")}\n})`, {
    filename,
    cachedData: stored && codeFor(source, stored),
  });
  if (script.cachedDataRejected !== false || process.env.MEMLINT_SAVE_CODE) {
    process.on("exit", () => quietly(() => save(codeFile, source, script.createCachedData())));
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

/**
 * V8 checks only the length of the source, and crashes on damaged code. So the file holds the code, the source
 * and the code again: comparing bytes is several times quicker than loading the module that would give a checksum.
 */
function codeFor(source: Buffer, stored: Buffer): Buffer | undefined {
  const length = (stored.length - source.length) / 2;
  if (length <= 0 || !Number.isInteger(length)) return undefined;
  const code = stored.subarray(0, length);
  const isIntact = source.equals(stored.subarray(length, -length)) && code.equals(stored.subarray(-length));
  return isIntact ? code : undefined;
}

function save(codeFile: string, source: Buffer, code: Buffer): void {
  const draft = `${codeFile}.${process.pid}`;
  try {
    writeFileSync(draft, Buffer.concat([code, source, code]));
    renameSync(draft, codeFile);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The compiled code is only a cache, and the installation may be read-only. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
