import { expect, test } from "vitest";
import { parseFile } from "../../../src/core/parse/file.ts";

const read = (text, path = "AGENTS.md", role = "instructions") => parseFile(path, role, text, (_key, parse) => parse());
const names = (text, ...rest) => (read(text, ...rest).names ?? []).map(({ kind, text }) => `${kind} ${text}`);
const fenced = (text, language = "") => `\`\`\`${language}\n${text}\n\`\`\`\n`;

test.each([
  [
    "`src/cart.js:12`, `./lib/` and `web/old ui/a.ts`",
    ["path src/cart.js", "path lib", "path web/old ui/a.ts", "path web/old", "path ui/a.ts"],
  ],
  ["See **docs/größe.md**, or app.py.", ["path docs/größe.md", "path app.py"]],
  ["请看src/a.js文件", ["path 请看src/a.js文件", "path src/a.js"]],
  ["`src/**/*.ts` and `app/[id]/page.tsx`", ["path src", "path app/[id]/page.tsx"]],
  ["`src/<name>/index.ts`, `~/.config/x` and https://example.com/a.js", ["path src"]],
  ["`addCoupon(code)` and `cart.total()`", ["symbol addCoupon", "symbol cart", "symbol total"]],
  ["`Cart#total` and `shop::Cart::empty()`", ["symbol Cart", "symbol Cart.total", "symbol Cart", "symbol Cart.empty"]],
  [
    "`CI=1 pnpm --filter web build && make -j4 lint test`",
    ["script npm build", "script make lint", "script make test"],
  ],
  ['`make migration m="Add the orders table"`', ["script make migration"]],
  ["`npm install left-pad`, `yarn add x` and make sure", []],
  ["~~`src/old.js`~~ <!-- src/hidden.js -->", []],
  ["Name them like `cart.test.js`, e.g. `src/a.test.js`, or `task_001.txt`.", ["path src/a.test.js"]],
  ["[`src/a.js`](https://example.com/a.js)", []],
  ["- No logging.\n  - forbid: `legacyLog` in `src`, `!src/cli/**`", ["path src", "path src/cli"]],
  [fenced("$ npm run seed # make it\n./bin/setup.sh", "console"), ["script npm seed", "path bin/setup.sh"]],
  [fenced("import a from '../lib/a.js';\nrun('made/up.js');", "js"), ["path lib/a.js"]],
  [fenced("shop/\n├── src/   # code\n│   └── a.js\n└── b.js"), ["path shop", "path src", "path src/a.js", "path b.js"]],
])("%s", (text, expected) => {
  expect(names(text)).toEqual(expected);
});

test("each name stands at its column", () => {
  const text = `> - A [b](mdc:./src/b.js#x), \`\` ./c/d.js \`\`,\n>   @docs/e.md and \`x::Cart::total\`.\n\n${fenced("cd a/b && yarn lint")}`;
  const lines = text.split("\n");
  const misplaced = read(text).names.filter(
    (name) => !lines[name.line - 1].startsWith(name.written ?? name.text, name.column - 1),
  );
  expect([read(text).names.length, misplaced]).toEqual([7, []]);
});

test("what tells the past names nothing", () => {
  const layer =
    "- [x] Moved `a/b.js`.\n- Was `c/d.js`.\n  <!-- id: was-here | tier: superseded -->\n- [ ] Move `e/f.js`.\n";
  expect(names(layer, "memory/continuity.md", "continuity")).toEqual(["path e/f.js"]);
  const paths = [
    "memory-bank/progress.md",
    "memory-bank/journal/a.md",
    ".serena/memories/2026_01_05_a.md",
    "history/AGENTS.md",
  ];
  expect(paths.map((path) => names("`a/b.js`", path).length)).toEqual([0, 0, 0, 1]);
});

test("a note's links and imports leave out placeholders, packages and people", () => {
  const text = "[a](url) [b](path/to/b.md) [c](mdc:c.ts) @d/e.md @scope/pkg @someone `@f/g.md`";
  expect(read(text).references.map(({ target }) => target)).toEqual(["mdc:c.ts", "d/e.md"]);
});
