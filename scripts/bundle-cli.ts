import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { compileBundle } from "../src/cli/host/bundle.ts";
import { asciiOnly } from "../src/core/model/words.ts";

/** Heavy, rarely needed and free of shared state, so each gets a file that the main bundle never reads. */
const chunks: Record<string, string> = {
  diff: "src/write/diff.ts",
  expression: "src/core/code/expression.ts",
  lock: "src/core/host/lock.ts",
  schema: "src/core/config/schema.ts",
  verify: "src/verify/verify.ts",
  mcp: "src/mcp/server.ts",
  walk: "src/core/host/walk.ts",
  providers: "src/core/secrets/providers.ts",
};

const separateChunks: Plugin = {
  name: "separate-chunks",
  setup(bundler) {
    const names = new Map(Object.entries(chunks).map(([name, path]) => [resolve(path), name]));
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, kind }) => {
      const name = kind === "dynamic-import" && names.get(join(resolveDir, path));
      return name ? { path: `./${name}.cjs`, external: true } : undefined;
    });
    // Most edits bring no new shape, so remark is loaded only when it is first called.
    bundler.onResolve({ filter: /^\.\/remark\.ts$/ }, () => ({ path: "remark", namespace: "lazy" }));
    bundler.onLoad({ filter: /.*/, namespace: "lazy" }, () => ({
      contents: ["parseBlocks", "parseInlines", "parseNodes", "parseWords"]
        .map((name) => `export const ${name} = (text) => require("./remark.cjs").${name}(text);`)
        .join(""),
    }));
    bundler.onResolve({ filter: /^\.\/(remark|entities)\.cjs$/ }, ({ path }) => ({ path, external: true }));
    // commander loads this for external subcommands, which memlint has none of.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      basename(importer) === "command.js" ? { path: "unused", namespace: "empty" } : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: "empty" }, () => ({ contents: "export default {};" }));
    // The table of 2,000 named characters is loaded only for a text that has one, such as `&amp;`.
    bundler.onResolve({ filter: /^decode-named-character-reference$/ }, ({ kind }) =>
      kind === "entry-point" ? undefined : { path: "entities", namespace: "entities" },
    );
    bundler.onLoad({ filter: /.*/, namespace: "entities" }, () => ({
      contents: `export const decodeNamedCharacterReference = (name) => require("./entities.cjs").decodeNamedCharacterReference(name);`,
    }));
  },
};

/** The command line is CommonJS because Node starts it faster than a module, and V8 can cache its compiled code. */
export async function bundleCli(outdir: string, shared: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    ...shared,
    entryPoints: {
      memlint: "src/cli/launch.ts",
      lint: "src/cli/lint-only.ts",
      main: "src/cli/main.ts",
      remark: "src/core/parse/remark.ts",
      entities: "decode-named-character-reference",
      ...chunks,
    },
    outdir,
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { ...shared.define, "import.meta.dirname": "__dirname" },
    plugins: [separateChunks],
    metafile: true,
  });
  // esbuild leaves non-ASCII in regular expressions. Without any, the launcher need not decode these.
  for (const file of ["lint.cjs", "main.cjs", "remark.cjs"].map((name) => join(outdir, name)))
    writeFileSync(file, asciiOnly(readFileSync(file, "utf8")));
  // The other commands get their compiled code when they first run, which keeps the package small.
  for (const name of ["lint", "remark"]) compileBundle(outdir, name);
  chmodSync(join(outdir, "memlint.cjs"), 0o755);
  return metafile;
}
