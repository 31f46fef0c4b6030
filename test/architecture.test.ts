import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "./support/project.ts";

const CORE = ["model", "secrets", "parse", "graph", "config", "engine", "edit", "search", "init", "verify"];

/** What each part may import, besides itself and the model. */
const ALLOWED = {
  model: [],
  secrets: [],
  parse: [],
  graph: [],
  init: [],
  verify: ["graph"],
  config: ["verify"],
  rules: ["graph", "engine"],
  engine: ["graph", "config", "rules"],
  edit: ["parse", "graph", "engine"],
  search: ["graph"],
  host: ["verify"],
  report: ["verify", "host"],
  app: [...CORE, "host", "report"],
  cli: ["app", "report", "host", "mcp", "verify"],
  mcp: ["app", "host"],
  "remark.ts": ["app", "host"],
  "index.ts": ["app"],
};

const partOf = (path) => (path.startsWith("rules/") ? "rules" : path.split("/")[1]);

const imports = ["src", "rules"]
  .flatMap((folder) => readdirSync(join(checkout, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [...readFileSync(join(checkout, file), "utf8").matchAll(/(?:from |import\(|getBuiltinModule\()"([^"]+)"/g)].map(
      ([, target]) => ({ file, target }),
    ),
  );

test("data flows one way", () => {
  const local = imports.filter(({ target }) => target.startsWith("."));
  const wrong = local.filter(({ file, target }) => {
    const [from, to] = [partOf(file), partOf(posix.join(posix.dirname(file), target))];
    return ![from, "model", ...ALLOWED[from]].includes(to);
  });
  expect([local.length > 500, wrong]).toEqual([true, []]);
});

test.each([
  [/^node:(?:fs|child_process)/, "host"],
  [/^(?:mdast|micromark|remark)/, "parse"],
  [/^@modelcontextprotocol/, "mcp"],
  [/^commander/, "cli"],
])("%s is imported only by %s", (pattern, part) => {
  expect([...new Set(imports.filter(({ target }) => pattern.test(target)).map(({ file }) => partOf(file)))]).toEqual([
    part,
  ]);
});
