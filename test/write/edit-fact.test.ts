import { describe, expect, test } from "vitest";
import { add, close, edit, fix, lint, log, recall, supersede } from "../../src/index.ts";
import { archived, CONTINUITY, fact, findings, footer, layer, logs, references, vision } from "../support/layer.ts";
import { repository } from "../support/project.ts";

const GAPS =
  fact("bp-a", "[ ] (blueprint) A → serves: vision-shop") + fact("bp-b", "[ ] (blueprint) B → serves: vision-shop");
const NO_EVAL = "forbid: `eval(` in `lib`";
const FOOTER = footer("a-b", { ticket: "PAY-1" });

describe("add", () => {
  test("keeps sub-bullets, and their claims are checked", async () => {
    const folder = layer({ "lib/a.js": "eval(x);\nif  (x);\n" });
    const text = `No eval,\never.\n* Why:\n    1. it is slow\n    2. <!-- unsafe\n* ${NO_EVAL}`;
    const { id } = await add({ root: folder.root, kind: "invariant", text, claims: ["forbid: `if  (` in `lib`"] });
    expect(folder.read(CONTINUITY)).toContain(
      `- No eval, ever.\n  - Why:\n    1. it is slow\n    2. &lt;!-- unsafe\n  - ${NO_EVAL}\n  - forbid: \`if  (\` in \`lib\`\n  <!-- id: no-eval-ever `,
    );
    expect(await findings(folder)).toEqual([1, 2].map((line) => `forbidden-code ${id} lib/a.js:${line}`));
  });

  test.each(["forbid:  in ", "never eval", "forbid: `a` in `b`\n- c", "forbid: `<!--` in `b`"])(
    "refuses the claim %j",
    async (claim) => {
      await expect(add({ root: layer({}).root, kind: "invariant", text: "X", claims: [claim] })).rejects.toThrow(
        /claim/,
      );
    },
  );

  test("mentions a live fact that says nearly the same, and no other", async () => {
    const folder = layer({
      [CONTINUITY]:
        fact("whole-cents", "Prices are stored as whole cents. Floats lost a penny in March.") +
        fact("old-cents", "Prices are stored as whole cents.", { tier: "superseded" }) +
        fact("net-prices", "Prices are shown without tax."),
    });
    expect(folder.memlint("add", "decision", "Store each price in whole cents")).toMatchObject({
      stdout: "store-each-price-whole\n",
      stderr: expect.stringMatching(/^whole-cents says nearly the same: .*\n.*--by store-each-price-whole`\.\n$/),
    });
    expect((await add({ root: folder.root, kind: "decision", text: "Prices come from the ERP." })).similar).toEqual([]);
  });
});

describe("edit", () => {
  test.each([
    ["- Old\n  words.\n  F", { text: "New." }, "- New.\n  F"],
    ["* Old. F", { text: "New." }, "* New. F"],
    ["Old\nwords.\nF", { text: "New." }, "New.\nF"],
    ["- Old.\n\n  More.\n\n  F", { text: "New." }, "- New.\n\n  F"],
    ["- Old `<!--` x.\n  <!-- note -->\n  F", { text: "New." }, "- New.\n  <!-- note -->\n  F"],
    [
      "- [ ] **(blueprint) Old** → serves: bp-a\n  - Why.\n  F",
      { text: "New." },
      "- [ ] (blueprint) New. → serves: bp-a\n  - Why.\n  F",
    ],
    ["- Old → serves: bp-a\n  F", { text: "New → serves: bp-b" }, "- New → serves: bp-b\n  F"],
    ["- Old.\n  - Why.\n  - sets: a = 1\n  F", { text: "New.\n- How." }, "- New.\n  - sets: a = 1\n  - How.\n  F"],
    ["- Old. F", { serves: ["bp-a"] }, "- Old. → serves: bp-a F"],
    ["- Old (serves: `bp-a`), so.\n  F", { serves: ["bp-b", "bp-a"] }, "- Old (serves: bp-b, bp-a), so.\n  F"],
    ["- Old → serves: bp-typo\n  - serves: bp-a\n  F", { serves: ["bp-b"] }, "- Old → serves: bp-b\n  F"],
    ["- Old\n  → serves: [[bp-a]]\n  F", { serves: [] }, "- Old\n  F"],
    ["1. Old. F", { claims: ["sets: a = 1"] }, "1. Old.\n   - sets: a = 1\n   F"],
    [
      "- Old.\n  - sets: a = 1\n  - sets: b = 1\n  F",
      { claims: ["sets: a = 2"] },
      "- Old.\n  - sets: a = 2\n  - sets: b = 1\n  F",
    ],
    [
      "- Old.\n  - sets: a = 1\n  F",
      { dropClaims: ["sets: a = 1"], verify: "true" },
      "- Old.\n  - verify: `true`\n  F",
    ],
    ["- [x] Old.\n  F", { reopen: true }, "- [ ] Old.\n  F"],
    [
      "- [x] (blueprint — DROPPED) Old.\n  - Dropped 2026-01-02: no time\n  F",
      { reopen: true, now: new Date("2026-03-01") },
      "- [ ] (blueprint) Old.\n  - Dropped 2026-01-02: no time\n  - Reopened 2026-03-01.\n  F",
    ],
  ])("%j with %j", async (before, change, after) => {
    for (const eol of ["\n", "\r\n"]) {
      const file = (text) =>
        `# C\n\n${GAPS}\n## Other\n\n${text.replace(/F$/, FOOTER)}\n\nThe end.\n`.replaceAll("\n", eol);
      const folder = layer({ ...vision(), [CONTINUITY]: file(before) });
      await edit({ root: folder.root, id: "a-b", ...change });
      expect(folder.read(CONTINUITY)).toBe(file(after));
    }
  });

  test.each([
    [{ id: "bp-a" }, /Say what to change/],
    [{ id: "bp-a", text: " " }, /empty/],
    [{ id: "bp-a", serves: ["bp-a"] }, /circle/],
    [{ id: "bp-a", dropClaims: [NO_EVAL] }, /makes no claim/],
    [{ id: "vision-shop", text: "X" }, /Edit memory\/vision.md/],
    [{ id: "old-one", text: "X" }, /archived/],
    [{ id: "c-d", reopen: true }, /not a thread/],
    [{ id: "the-gate", text: "Nothing" }, /another kind/],
  ])("refuses %j", async (request, message) => {
    const folder = layer({
      ...vision(),
      ...archived("old-one"),
      [CONTINUITY]: GAPS + fact("c-d") + fact("the-gate", "[ ] Drift: look"),
    });
    const before = folder.snapshot();
    await expect(edit({ root: folder.root, ...request })).rejects.toThrow(message);
    expect(folder.snapshot()).toEqual(before);
  });

  test("reopens a thread from the archive, and the commit is clean", async () => {
    const repo = repository({
      [CONTINUITY]: "# C\n",
      ...archived("a-b"),
      ...logs(30, { 1: references("Closed: a-b") }),
    });
    const { root } = repo;
    repo.replace("memory/archive/2026-Q1.md", "- About", "- [x] About");
    repo.commit();
    await edit({ root, id: "a-b", reopen: true });
    expect(repo.read(CONTINUITY)).toContain("- [ ] About a-b.");
    expect(repo.read((await log({ root, summary: "Again." })).files.at(-1))).toMatch(
      /References\n\n- Reopened: a-b\n$/,
    );
    repo.git("add", "-A");
    expect((await lint({ root, staged: true })).summary).toMatchObject({ errors: 0, warnings: 0 });
  });
});

describe("a guard", () => {
  const guarded = (text = "No eval.") =>
    layer({ [CONTINUITY]: fact("no-eval", `${text}\n  - ${NO_EVAL}`), "lib/a.js": "", "lib/b.js": "" });

  test.each([
    [supersede, {}],
    [edit, { dropClaims: [NO_EVAL] }],
    [edit, { claims: ["forbid: `eval(` in `lib/a.js`"] }],
    [close, { dropped: true }],
  ])("that a writer drops gets a gate (%#)", async (writer, request) => {
    const folder = guarded(writer === close ? "[ ] (blueprint) No eval." : undefined);
    const result = await writer({ root: folder.root, id: "no-eval", ...request });
    expect([result.droppedGuards.map(({ gate }) => gate), result.findings]).toEqual([["guard-no-eval"], []]);
    expect(folder.read(CONTINUITY)).toMatch(/- \[ \] \(human gate\) .*\n +- no-eval was .*`eval\(`/);
  });

  test("that grows, or is only reworded, gets none", async () => {
    const result = await edit({
      root: guarded().root,
      id: "no-eval",
      text: "Never eval.",
      claims: ["forbid: `eval(` in `**`"],
    });
    expect([result.applied, result.droppedGuards]).toEqual([true, undefined]);
  });

  test("that is an invariant gets one for new words, but not for new markup", async () => {
    const { root } = layer({ [CONTINUITY]: `## Architectural Invariants\n\n${fact("no-eval", "No eval.")}` });
    expect((await edit({ root, id: "no-eval", text: "No `eval`", claims: [NO_EVAL] })).droppedGuards).toBeUndefined();
    expect(
      (await edit({ root, id: "no-eval", text: "No eval, mostly.", dropClaims: [NO_EVAL] })).droppedGuards,
    ).toEqual([
      { gate: "guard-no-eval", what: 'The invariant no-eval said "No eval", and was reworded.' },
      { gate: "guard-no-eval", what: expect.stringContaining("is no longer checked") },
    ]);
  });

  test("gets one when a log retires it, too", async () => {
    const folder = guarded();
    folder.write(logs(1, { 1: references("Superseded: no-eval (invalidated)") }));
    expect((await fix({ root: folder.root })).droppedGuards).toMatchObject([{ gate: "guard-no-eval" }]);
  });

  test("is named by supersede", () => {
    expect(guarded().memlint("supersede", "no-eval").stdout).toContain(`That retires its claim ${NO_EVAL}\n`);
  });
});

test("a superseded fact says so once, and is still the same fact", async () => {
  const folder = layer({ [CONTINUITY]: fact("a-b", "[ ] **Use Redis.** It is fast.") + fact("c-d", "Use a table.") });
  const { root } = folder;
  await supersede({ root, id: "a-b" });
  expect(folder.read(CONTINUITY)).toContain("- [ ] **Superseded:** **Use Redis.** It");
  await supersede({ root, id: "a-b", by: "c-d" });
  expect(folder.read(CONTINUITY)).toContain("- [ ] **Superseded by `c-d`:** **Use Redis.** It");
  expect((await supersede({ root, id: "a-b", by: "c-d" })).applied).toBe(false);
  expect(folder.json("trace", "a-b").node.title).toBe("Use Redis.");
  expect((await recall({ root, words: "redis" })).entries[0].id).toBe("c-d");
});
