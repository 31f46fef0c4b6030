import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { fix, lint, planReview, recall, trace } from "../../src/index.ts";
import remarkMemlint from "../../src/remark.ts";
import { at, bin, project, repository } from "../support/project.ts";

const BODY = Array.from({ length: 30 }, (_, line) => `// line ${line}\n`).join("");
const CODE = {
  "src/cart.js": `export class Cart {\n  total() {\n  }\n}\n${BODY}`,
  "src/coupons.js": "import { debounce } from 'timing';\nexport function addCoupon() {}\n",
  "package.json": '{ "scripts": { "seed": "true" } }',
};
const shop = (note, more = {}) => repository({ ...CODE, "AGENTS.md": note, ...more });
const found = async ({ root }, options = {}) =>
  (await lint({ root, ...options })).findings
    .filter(({ preexisting }) => !preexisting)
    .map(({ rule, file, line }) => `${rule} ${file}:${line}`);
const change = (repo, files, message) => {
  repo.write(files);
  repo.commit(message);
};
const move = (repo, from, to) => {
  repo.write({ [to]: repo.read(from), [from]: null });
  repo.commit(`Move ${from}`);
};
const FIRST = ["stale-reference AGENTS.md:1"];

describe.each([
  ["a path", "Totals are in `src/cart.js`.", { "src/cart.js": null }, FIRST],
  ["a bare file name", "Totals are in cart.js.", { "src/cart.js": null }, FIRST],
  ["a function", "Call `addCoupon()`.", { "src/coupons.js": "", "README.md": "addCoupon" }, FIRST],
  ["a member", "Ask `Cart.total`.", { "src/cart.js": "export class Cart {}\n", "b.js": "let total;\n" }, FIRST],
  ["a type and its member", "Ask `Cart.total`.", { "src/cart.js": null }, FIRST],
  ["a script", "Run `npm run seed`.", { "package.json": "{}" }, FIRST],
  ["a link", "See [`src/cart.js`](src/cart.js).", { "src/cart.js": null }, ["broken-link AGENTS.md:1"]],
  [
    "a function that settings still name",
    "Call `addCoupon()`.",
    { "src/coupons.js": "", "a.yml": "run: addCoupon" },
    [],
  ],
  ["a function that moved", "Call `addCoupon()`.", { "src/coupons.js": null, "b.js": CODE["src/coupons.js"] }, []],
  [
    "a member that moved up",
    "Ask `Cart.total`.",
    { "src/cart.js": "class Cart extends Sum {}\n", "sum.js": "class Sum {\n  total() {\n  }\n}\n" },
    [],
  ],
  ["a dependency's symbol", "Use `debounce`.", { "src/coupons.js": "" }, []],
  ["output that is now ignored", "Built to `src/cart.js`.", { "src/cart.js": null, ".gitignore": "cart.js\n" }, []],
  [
    "a line that tells of it",
    "Use `src/cart.js`.",
    { "src/cart.js": null, "AGENTS.md": "Use `src/cart.js` no longer." },
    [],
  ],
  ["a suppressed line", "Use `src/cart.js`. <!-- memlint-disable stale-reference -->", { "src/cart.js": null }, []],
])("%s", (_, note, edits, expected) => {
  test("is judged alike on the disk, in the index, in a range and afterwards", async () => {
    const repo = shop(note);
    repo.write(edits);
    const results = [await found(repo)];
    repo.git("add", "-A");
    results.push(await found(repo, { staged: true }));
    repo.commit();
    results.push(await found(repo, { range: ["HEAD^"] }), await found(repo));
    expect(results).toEqual([expected, expected, expected, expected]);
  });
});

test("the finding names the commit and the new path, and the text folds its repeats", () => {
  const repo = shop("Totals are in `src/cart.js`.\n\nTaxes are in `src/cart.js` too.\n");
  move(repo, "src/cart.js", "src/basket.js");
  const commit = repo.git("log", "-1", "--format=%h (%cs,").trim();
  change(repo, { "later.js": "" });
  const { stdout } = repo.memlint();
  expect(stdout).toContain(
    `\`src/cart.js\` is gone: commit ${commit} "Move src/cart.js") renamed it to src/basket.js.`,
  );
  expect(stdout).toMatch(/Also at AGENTS.md:3.\n\n2 warnings in 1 note.\n$/);
});

test("a definition is followed from file to file, to the commit that ended it", async () => {
  const repo = shop("Call `addCoupon()`.");
  change(repo, { "src/coupons.js": "", "src/offers.js": "function addCoupon() {}\n" });
  change(repo, { "src/offers.js": "" }, "Drop coupons");
  expect((await lint({ root: repo.root })).findings[0].message).toContain(
    '"Drop coupons") removed it from src/offers.js',
  );
});

test.each([
  ["its own file, though another package has the same path", "web/src/api.js", ["stale-reference web/AGENTS.md:1"]],
  ["no other package's file, while one with the same path is left", "cli/src/api.js", []],
])("the note of a package misses %s", async (_, deleted, expected) => {
  const repo = repository({ "web/AGENTS.md": "Calls go through `src/api.js`.\n", [deleted]: "", "app/src/api.js": "" });
  change(repo, { [deleted]: null });
  expect([await found(repo), await found(repo, { range: ["HEAD^"] })]).toEqual([expected, expected]);
});

test("a name that was gone before its line was written is not reported", async () => {
  const repo = shop("# Notes\n");
  change(repo, { "src/cart.js": null });
  change(repo, { "AGENTS.md": "Do not bring back `src/cart.js` or `Cart`.\n" });
  expect(await found(repo)).toEqual([]);
});

test("of the lines that come with the removal of their name, only an entry of a tree is stale", async () => {
  const repo = shop("# Shop\n", { "src/keep.js": "" });
  const tree = "```\nsrc/\n├── cart.js\n└── coupons.js  # removed\n```\n";
  repo.write({ "AGENTS.md": `${tree}We dropped \`src/cart.js\`.\n`, "src/cart.js": null, "src/coupons.js": null });
  repo.git("add", "-A");
  expect(await found(repo, { staged: true })).toEqual(["stale-reference AGENTS.md:3"]);
  repo.commit("Squash a branch");
  expect(await found(repo)).toEqual(["stale-reference AGENTS.md:3"]);
});

test("a file of test cases defines tests and their helpers, and not what it stands in for", async () => {
  const cases = "function fetchUser() {}\nfunction createMockCart() {}\n";
  const repo = shop("Use `createMockCart()`.\nCall `fetchUser()`.\n", { "src/cart.test.js": cases });
  change(repo, { "src/cart.test.js": "" }, "Empty the tests");
  expect(await found(repo)).toEqual(FIRST);
});

test("rewrapping, rewording, moving and copying a line do not hide it", async () => {
  const repo = shop("All of the totals are worked out in `src/cart.js`, and nowhere else.\n");
  change(repo, { "src/cart.js": null });
  change(repo, {
    "AGENTS.md": "\uFEFF# Notes\r\n\r\nAll of the sums are\r\nworked out in `src/cart.js`,\r\nand nowhere else.\r\n",
  });
  move(repo, "AGENTS.md", ".claude/rules/money.md");
  change(repo, { "GEMINI.md": repo.read(".claude/rules/money.md") });
  expect(await found(repo)).toEqual(["stale-reference .claude/rules/money.md:4", "stale-reference GEMINI.md:4"]);
});

test("a merge is blamed for a line that its two sides make stale together, and for no older one", async () => {
  const repo = shop("Call `addCoupon()`.\n");
  repo.git("checkout", "-qb", "side");
  change(repo, { "src/cart.js": null, "src/coupons.js": "" });
  repo.git("checkout", "-q", "main");
  change(repo, { "CLAUDE.md": "Totals are in `src/cart.js`.\n" });
  repo.git("merge", "--no-commit", "--no-ff", "side");
  expect(await found(repo, { staged: true })).toEqual(["stale-reference CLAUDE.md:1"]);
  repo.commit();
  expect(await found(repo)).toEqual([...FIRST, "stale-reference CLAUDE.md:1"]);
});

test("a link is not broken if it starts at the root, or leads to what git ignores or into a submodule", async () => {
  const repo = repository({
    ...CODE,
    ".gitignore": "dist/\n",
    ".gitmodules": '[submodule "lib"]\n\tpath = lib\n',
    "web/.cursor/rules/a.mdc": "[a](src/cart.js) [b](mdc:b.js) [c](dist/c.js) [d](lib/d.md)\n\n@docs/e.md\n",
    "web/b.js": "",
  });
  expect(await found(repo)).toEqual(["broken-link web/.cursor/rules/a.mdc:3"]);
});

test("a repeat run sees a name go, and come back", async () => {
  const repo = shop("Call `addCoupon()`.");
  const settled = async (files) => {
    repo.write(files);
    await setTimeout(30);
    await found(repo);
    return found(repo);
  };
  const results = [
    await settled({}),
    await settled({ "src/coupons.js": "" }),
    await settled({ "src/cart.js": "addCoupon" }),
  ];
  expect(results).toEqual([[], FIRST, []]);
});

test("an edit that leaves a finding alone costs no history, and one that bears on it is seen", async () => {
  const repo = shop("Totals are in `src/cart.js`.\nCall `addCoupon()`.\n", { "other.js": "" });
  move(repo, "src/cart.js", "src/basket.js");
  change(repo, { "src/coupons.js": "" }, "Drop coupons");
  const trace = repo.path(".git/trace");
  const after = async (files) => {
    repo.write({ ...files, ".git/trace": "" });
    await setTimeout(30);
    const { stdout } = repo.run(process.execPath, [bin, "--format", "json"], { env: { GIT_TRACE: trace } });
    const { findings } = JSON.parse(stdout);
    const asked = / (?:log|diff-tree) /.test(repo.read(".git/trace"));
    expect(findings).toEqual((await lint({ root: repo.root, cache: false })).findings);
    return { lines: findings.map(({ line }) => line), asked };
  };
  expect(await after({})).toEqual({ lines: [1, 2], asked: true });
  expect(await after({ "other.js": "let a;\n" })).toEqual({ lines: [1, 2], asked: false });
  expect(await after({ "AGENTS.md": `# Shop\n${repo.read("AGENTS.md")}` })).toEqual({ lines: [2, 3], asked: false });
  expect(await after({ "other.js": "function addCoupon() {}\n" })).toEqual({ lines: [2], asked: false });
  expect(await after({ "src/basket.js": null })).toEqual({ lines: [2], asked: true });
  expect(await after({ ".gitignore": "cart.js\n" })).toEqual({ lines: [], asked: false });
});

test("the last line counts the notes and records beside a layer", () => {
  const repo = shop("Be kind.\n", { "memory/continuity.md": "# Memory\n", "docs/adr/0001-a.md": "# A\n" });
  expect(repo.memlint("--rule", "stale-reference").stdout).toBe(
    "No findings in 0 live facts, 0 archived, 0 logs, 1 note and 1 decision record.\n",
  );
});

describe("--fix", () => {
  test("follows git's renames in the manner of each place, and touches nothing else", async () => {
    const note = (path, name) =>
      `In \`${path}:3\`, \`${name}\` and [${name}](../${path}#top).\r\n\r\n- No logs.\r\n  - forbid: \`log(\` in \`${path}\`\r\n`;
    const repo = repository({ ...CODE, "web/CLAUDE.md": note("src/cart.js", "cart.js") });
    move(repo, "src/cart.js", "src/trolley.js");
    move(repo, "src/trolley.js", "src/cart.jsx");
    await fix({ root: repo.root });
    expect([repo.read("web/CLAUDE.md"), await found(repo)]).toEqual([note("src/cart.jsx", "cart.jsx"), []]);
  });

  test("follows a folder into a fact and its claim", async () => {
    const fact = (folder) =>
      `# Continuity\n\n- No logs in \`${folder}/\`.\n  - forbid: \`log(\` in \`${folder}/**/*.js\`\n  <!-- id: no-logs | tier: core -->\n`;
    const repo = repository({ ...CODE, "memory/continuity.md": fact("src") });
    repo.git("mv", "src", "lib");
    expect(await found(repo)).toEqual([
      "stale-reference memory/continuity.md:3",
      "stale-reference memory/continuity.md:4",
    ]);
    await fix({ root: repo.root });
    expect(repo.read("memory/continuity.md")).toBe(fact("lib"));
  });

  test("does not guess from a like name", async () => {
    const repo = shop("Totals are in `src/cart.js`.");
    change(repo, { "src/cart.js": null, "lib/cart.js": "Something else.\n" });
    expect([(await fix({ root: repo.root })).files, await found(repo)]).toEqual([[], FIRST]);
  });
});

describe("without all of the history", () => {
  const cloned = (...options) => {
    const origin = shop("Totals are in `src/cart.js`.\n");
    change(origin, { "src/cart.js": null });
    change(origin, { "AGENTS.md": "# Notes\n\nTotals are in `src/cart.js`.\n" });
    origin.git("config", "uploadpack.allowFilter", "true");
    const folder = project();
    folder.git("clone", "-q", ...options, `file://${origin.root}`, "clone");
    return at(folder.path("clone"));
  };

  test("a shallow clone says so and gives no verdict, until it is deepened", async () => {
    const clone = cloned("--depth=1");
    await setTimeout(30);
    expect(clone.memlint()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^This clone is shallow[^\n]*\n$/),
    });
    clone.git("fetch", "-q", "--unshallow");
    expect(await found(clone)).toEqual(["stale-reference AGENTS.md:3"]);
  });

  test.each(["blob:none", "tree:0"])("a clone with the filter %s says so, and fetches nothing", async (filter) => {
    const clone = cloned(`--filter=${filter}`);
    const objects = clone.git("count-objects", "-v");
    expect((await lint({ root: clone.root })).unchecked).toMatch(/^This clone is partial/);
    expect(clone.git("count-objects", "-v")).toBe(objects);
  });

  test("a folder without git says so, and before the first commit nothing can be stale", async () => {
    const folder = project({ "AGENTS.md": "Totals are in `src/cart.js`.\n" });
    expect((await lint({ root: folder.root })).unchecked).toMatch(/no git history/);
    folder.git("init", "-q");
    expect(folder.memlint()).toMatchObject({ status: 0, stdout: "No findings in 1 note.\n" });
  });
});

describe("the same names", () => {
  const NOTE =
    "# Shop\n\n- `Cart` adds up.\n- Offers are in `coupons.js`.\n- Totals were planned for `src/sums.js`.\n- Be brief.\n";

  test("lead from a file to its notes: by symbol, by bare name and by former path", async () => {
    const repo = shop(NOTE, { "src/sums.js": "export {};\n" });
    move(repo, "src/sums.js", "src/totals.js");
    const lines = [];
    for (const path of ["src/cart.js", "src/coupons.js", "src/totals.js"]) {
      const { up } = await trace(path, { root: repo.root });
      const { entries } = await recall({ root: repo.root, paths: [path] });
      lines.push([up.map(({ line }) => line), entries.map(({ line }) => line)]);
    }
    expect(lines).toEqual([
      [[3], [3]],
      [[4], [4]],
      [[5], [5]],
    ]);
  });

  test("mark a stale fact in recall and in the review", async () => {
    const repo = shop("", {
      "memory/continuity.md": "# Continuity\n\n- Totals are in `src/cart.js`.\n  <!-- id: cart-home -->\n",
    });
    move(repo, "src/cart.js", "src/basket.js");
    const { entries } = await recall({ root: repo.root, words: "totals" });
    expect(entries[0]).toMatchObject({ id: "cart-home", stale: ["src/cart.js (now src/basket.js)"] });
    expect((await planReview({ root: repo.root })).attention).toContainEqual(
      expect.objectContaining({ kind: "drift", id: "cart-home" }),
    );
  });

  test("are checked in an editor's unsaved text, where other files are left alone", async () => {
    const repo = shop("Totals are in `src/cart.js`.\n");
    change(repo, { "src/cart.js": null });
    const messages = [];
    const check = remarkMemlint.call({ data: () => ({}) });
    for (const path of ["AGENTS.md", "README.md"]) {
      const message = (_, { ruleId, place }) => ({ at: messages.push(`${ruleId} ${path}:${place.line}`) });
      await check(undefined, { cwd: repo.root, path, toString: () => "\nTotals are in `src/cart.js`.\n", message });
    }
    expect(messages).toEqual(["stale-reference AGENTS.md:2"]);
  });
});

test("a name that never existed costs no history once its line is rewrapped, however often", async () => {
  const words = ["Name", "each", "helper", "after", "its", "job,", "as", "`sampleHelper()`", "is", "named", "here."];
  const wrapped = (cut) => `${words.slice(0, cut).join(" ")}\n${words.slice(cut).join(" ")}\n`;
  const repo = shop(wrapped(1));
  const asksHistory = async (cut) => {
    repo.write({ "AGENTS.md": wrapped(cut), ".git/trace": "" });
    await setTimeout(30);
    const { stdout } = repo.run(process.execPath, [bin], { env: { GIT_TRACE: repo.path(".git/trace") } });
    expect(stdout).toContain("No findings");
    return / log /.test(repo.read(".git/trace"));
  };
  const asked = [];
  for (const cut of [1, 2, 3, 1]) asked.push(await asksHistory(cut));
  expect(asked).toEqual([true, false, false, false]);
});

test.each([
  ["CRLF line ends and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["no-break spaces", (text) => text.replaceAll(" ", "\u00a0")],
  ["no last line end", (text) => text.trimEnd()],
])("a line in other scripts is followed through a rewrap and versions with %s", async (_, saved) => {
  const repo = shop(saved("Итоги — 合计 считает `src/cart.js`, а не сервер заказов.\n"));
  change(repo, { "src/cart.js": null }, "Drop the cart");
  change(repo, { "AGENTS.md": "# Магазин\nИтоги — 合计\nсчитает `src/cart.js`, а не\nсервер заказов.\n" }, "Wrap");
  expect(await found(repo)).toEqual(["stale-reference AGENTS.md:3"]);
});

test("a name that has come to exist by the time its line is rewrapped and committed can go stale", async () => {
  const repo = shop("Totals with a coupon will come from\n`couponTotal()` in the new cart.\n");
  const after = async (files, isCommitted) => {
    repo.write(files);
    if (isCommitted) repo.commit();
    await setTimeout(30);
    return found(repo);
  };
  await after({});
  await after({ "AGENTS.md": "Totals with a coupon will come from `couponTotal()`\nin the new cart.\n" });
  change(repo, { "total.js": "function couponTotal() {}\n" });
  expect(await after({ "total.js": "" }, true)).toEqual(FIRST);
});
