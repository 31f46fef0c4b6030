import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { at, checkout } from "./project.ts";

/** Packs the built package into `folder`, and returns what `npm pack` says of it. */
export function pack(folder) {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  // A copy without scripts, since packing the checkout would rebuild it under the other tests.
  const copy = join(folder, ".package");
  for (const entry of [
    "README.md",
    "LICENSE",
    ...manifest.files.filter((glob) => !glob.startsWith("!")).map((glob) => glob.split("/")[0]),
  ]) {
    cpSync(join(checkout, entry), join(copy, entry), { recursive: true });
  }
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  return Object.values(JSON.parse(at(folder).run("npm", ["pack", copy, "--json"]).stdout))[0];
}

/** Installs the packed package in `folder`, which needs no network since it has no dependencies. */
export function installPacked(folder) {
  const packed = pack(folder);
  const consumer = at(folder);
  consumer.write({ "package.json": '{ "type": "module" }\n', ".gitignore": "node_modules\n.package\n*.tgz\n" });
  const { status, stderr } = consumer.run("npm", ["install", "--save-dev", "--offline", "--no-audit", packed.filename]);
  if (status !== 0) throw new Error(stderr);
  return packed;
}
