import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { checkout, project } from "../support/project.ts";

/** Stands in for npm: `ci` installs the tools, and the build notes where it ran and whether it was told to be global. */
const npm = `#!/bin/sh
if [ "$1" = ci ]; then mkdir -p node_modules/tsx; exit; fi
[ -d node_modules/tsx ] && mkdir dist && echo "$PWD$npm_config_global" >dist/built
`;

function prepareIn(folder) {
  const files = project({
    "bin/npm": npm,
    [`${folder}/prepare.mjs`]: readFileSync(join(checkout, "scripts/prepare.mjs")),
  });
  files.run("chmod", ["+x", "bin/npm"]);
  const env = {
    PATH: files.path("bin") + delimiter + process.env.PATH,
    npm_execpath: "/bin/sh",
    npm_config_global: "true",
  };
  expect(files.run(process.execPath, ["prepare.mjs"], { cwd: files.path(folder), env }).status).toBe(0);
  return files;
}

test("a clone gets its tools and is built, even for a global install by another manager", () => {
  const files = prepareIn("clone");
  expect(files.read("clone/dist/built")).toBe(`${files.path("clone")}\n`);
});

test("a package inside node_modules is built elsewhere, and keeps no tools", () => {
  const files = prepareIn("node_modules/memlint");
  expect(files.read("node_modules/memlint/dist/built")).not.toContain("node_modules");
  expect(readdirSync(files.path("node_modules/memlint")).sort()).toEqual(["dist", "prepare.mjs"]);
});
