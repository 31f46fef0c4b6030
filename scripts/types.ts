import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { reach } from "../src/core/graph/reach.ts";

const FOLDER = "dist/types";

/** tsc declares every file that the entry points load. Only those that their types refer to are kept. */
export function emitTypes(): void {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  const entries = ["src/index.d.ts", "src/remark.d.ts"].map((file) => join(FOLDER, file));
  const importsOf = (file: string): string[] =>
    [...readFileSync(file, "utf8").matchAll(/"(\.[^"]*)\.ts"/g)].map(([, path]) => join(dirname(file), `${path}.d.ts`));
  const reached = reach(entries, importsOf);
  for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" })) {
    const file = join(FOLDER, name);
    if (file.endsWith(".d.ts") && !entries.includes(file) && !reached.has(file)) rmSync(file);
  }
}
