import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "./support/project.ts";

/** The picture in CONTRIBUTING.md, from the top down. A part may import itself and the rows below its own. */
const ROWS = [
  ["cli"],
  ["mcp", "index.ts", "remark.ts"],
  ["commands.ts"],
  ["review", "verify", "recall", "status"],
  ["write"],
  ["trace", "init"],
  ["lint"],
  ["rules"],
  ["core"],
];

const partOf = (path) => (path.startsWith("rules/") ? "rules" : path.split("/")[1]);
const rowOf = (path) => ROWS.findIndex((row) => row.includes(partOf(path)));

const sources = ["src", "rules"]
  .flatMap((folder) => readdirSync(join(checkout, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => file.endsWith(".ts"));

const imports = sources.flatMap((file) =>
  [...readFileSync(join(checkout, file), "utf8").matchAll(/(?:from |import ?\(?|getBuiltinModule\()"([^"]+)"/g)].map(
    ([, target]) => ({ file, target }),
  ),
);

test("every source file has a place in the picture", () => {
  expect(sources.filter((file) => rowOf(file) < 0)).toEqual([]);
});

test("imports only go down the picture", () => {
  const local = imports.filter(({ target }) => target.startsWith("."));
  const wrong = local.filter(({ file, target }) => {
    const imported = posix.join(posix.dirname(file), target);
    return partOf(imported) !== partOf(file) && rowOf(imported) <= rowOf(file);
  });
  expect([local.length > 500, wrong]).toEqual([true, []]);
});

test.each([
  [/^(?:node:fs|node:child_process|fast-glob|proper-lockfile)/, "/host/"],
  [/^(?:mdast|micromark|remark-parse|unified)/, "src/core/parse/"],
  [/^@modelcontextprotocol/, "src/mcp/"],
  [/^commander/, "src/cli/"],
])("%s is imported only under %s", (pattern, folder) => {
  const importers = imports.filter(({ target }) => pattern.test(target)).map(({ file }) => file);
  expect([importers.length > 0, importers.filter((file) => !file.includes(folder))]).toEqual([true, []]);
});
