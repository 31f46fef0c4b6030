import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Set by the build to a hash of the sources. */
declare const MEMLINT_BUILD: string | undefined;

export const build: string = typeof MEMLINT_BUILD === "string" ? MEMLINT_BUILD : "source";

/** Every bundle lies two folders below the package, and this source file three. */
const packageRoot: string = join(import.meta.dirname, build === "source" ? "../../.." : "../..");

/** A file that ships with memlint, such as a rule's page or a template. */
export function packageFile(path: string): string {
  return readFileSync(join(packageRoot, path), "utf8");
}

export function packageVersion(): string {
  return (JSON.parse(packageFile("package.json")) as { version: string }).version;
}
