import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { jsonSchema } from "../src/core/config/schema.ts";
import { ruleNames } from "../src/lint/catalog.ts";
import { verifySettings } from "../src/verify/options.ts";
import { bundleCli } from "./bundle-cli.ts";
import { noticesFor } from "./notices.ts";
import { emitTypes } from "./types.ts";

/** Caches are keyed on this, so that no result outlives the code that made it. */
function sourceHash(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  for (const folder of ["src", "rules"]) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
    for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest("hex").slice(0, 16);
}

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  define: { MEMLINT_BUILD: JSON.stringify(sourceHash()) },
};

rmSync("dist", { recursive: true, force: true });
const cli = await bundleCli("dist/cli", shared);
await build({
  ...shared,
  entryPoints: ["src/index.ts", "src/remark.ts"],
  outdir: "dist/lib",
  format: "esm",
  splitting: true,
  // Some bundled packages are CommonJS, and require Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});
const page = await build({
  ...shared,
  entryPoints: { page: "templates/page/main.js" },
  outdir: "dist",
  platform: "browser",
  target: "es2024",
  metafile: true,
});
// Each page that is sent around is a copy of these libraries.
appendFileSync("dist/page.js", `/*\n${noticesFor(Object.keys(page.metafile.inputs)).replaceAll("\r", "")}*/\n`);
emitTypes();
writeFileSync(
  "dist/schema.json",
  `${JSON.stringify(jsonSchema({ rules: ruleNames, verify: verifySettings }), null, 2)}\n`,
);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(Object.keys({ ...cli.inputs, ...page.metafile.inputs })));
