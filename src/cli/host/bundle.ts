import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/**
 * Loads a bundle that lies beside the launcher, with V8's compiled code for it: compiling would take longer than a
 * cached lint. Where that code is missing, or is for another version of Node, this run leaves its own.
 */
export function loadBundle<Exports>(name: string): Exports {
  const folder = import.meta.dirname;
  const filename = join(folder, `${name}.cjs`);
  const source = readFileSync(filename);
  const stored = quietly(() => readFileSync(join(folder, `${name}.code`)));
  const code = stored?.subarray(4);
  const isIntact = code?.length && stored?.readUInt32LE() === checksum(source, code);
  const script = new Script(wrapped(source), { filename, cachedData: isIntact ? code : undefined });
  if (script.cachedDataRejected !== false) process.on("exit", () => quietly(() => compileBundle(folder, name)));

  const module = { exports: {} as Exports };
  let remark: unknown;
  const load = (path: string): unknown => {
    if (path !== "./remark.cjs") return require(path);
    remark ??= loadBundle("remark");
    return remark;
  };
  script.runInThisContext()(module, load, folder, filename);
  return module.exports;
}

/** Stores the code of every function in a bundle. Left to itself, V8 would keep only those that one run happened to call. */
export function compileBundle(folder: string, name: string): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const source = readFileSync(join(folder, `${name}.cjs`));
  const draft = join(folder, `${name}.code.${process.pid}`);
  // A read-only installation fails here, before any time is spent.
  writeFileSync(draft, "");
  try {
    setFlagsFromString("--no-lazy");
    const script = new Script(wrapped(source), { filename: draft });
    setFlagsFromString("--lazy");
    const code = script.createCachedData();
    const head = Buffer.alloc(4);
    head.writeUInt32LE(checksum(source, code));
    writeFileSync(draft, Buffer.concat([head, code]));
    renameSync(draft, join(folder, `${name}.code`));
  } finally {
    rmSync(draft, { force: true });
  }
}

function wrapped(source: Buffer): string {
  return `(function (module, require, __dirname, __filename) {${source.toString("latin1")}\n})`;
}

/** V8 checks only the length of the source, and crashes on damaged code. */
function checksum(source: Buffer, code: Buffer): number {
  return crc32(code, crc32(source));
}

/** The compiled code is only a cache, and the installation may be read-only. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
