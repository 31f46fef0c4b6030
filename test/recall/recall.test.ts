import { expect, test } from "vitest";
import { recall } from "../../src/index.ts";
import { archived, CONTINUITY, fact, layer, logs, references, vision } from "../support/layer.ts";
import { project } from "../support/project.ts";

const entriesFor = async (options, folder = project("fixtures/demo")) =>
  (await recall({ root: folder.root, ...options })).entries;
const idsFor = async (options, folder) => (await entriesFor(options, folder)).map(({ id }) => id);
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");

test("finds other forms of a word, and says what each entry serves", async () => {
  expect((await entriesFor({ words: "where is the address stored?" }))[0]).toMatchObject({
    id: "local-addresses",
    state: "live",
    file: CONTINUITY,
    line: 26,
    serves: ["bp-fast-checkout"],
    why: "matches address",
  });
});

test("offers the successor of a superseded fact, and nothing where it has none", async () => {
  const entries = await entriesFor({ words: "five" });
  expect(entries[0]).toMatchObject({ id: "retry-backoff", why: "replaces retry-fixed" });
  expect(entries.map(({ id }) => id)).not.toContain("retry-fixed");
  expect(
    await idsFor({ words: "five" }, layer({ [CONTINUITY]: fact("a-b", "Five.", { tier: "superseded" }) })),
  ).toEqual([]);
});

test("ranks by words, then recency, then outcome, and then by path", async () => {
  const same = (id) => fact(id, "Cache rule.\n  - verify: `true`");
  const folder = layer({
    [CONTINUITY]:
      fact("x-other") +
      same("x-old") +
      same("x-bad") +
      same("x-new") +
      fact("x-best", "Cache, cache and cache.") +
      fact("x-near", "See `src/db/`."),
    ...logs(2, { 1: references("x-old"), 2: references("Failed: x-bad", "x-new") }),
  });
  expect(await idsFor({ words: "caching", paths: ["src/db/new.ts"] }, folder)).toEqual([
    "x-best",
    "x-new",
    "x-bad",
    "x-old",
    "x-near",
    "x-other",
  ]);
  expect((await idsFor({ paths: ["src/db/new.ts"] }, folder))[0]).toBe("x-near");
});

const crowded = () =>
  layer({
    [CONTINUITY]: [
      `## Architectural Invariants\n\n${fact("no-globals", "No globals.")}\n## Key Decisions\n\n`,
      many(60, (at) => fact(`idle-${at}`)),
      many(8, (at) => fact(`cache-${at}`, `The cache, part ${at}.`)),
      fact("busy-fact"),
      fact("db-pool", "The pool is set in `src/db.ts`."),
      `\n## Open Threads\n\n${fact("open-work", "[ ] Port the importer.")}`,
      many(30, (at) => fact(`done-${at}`, `[x] Tuned the cache, round ${at}.`)),
    ].join(""),
    ...archived("old-cache"),
    ...logs(20, { 19: references("busy-fact"), 20: references("busy-fact", "open-work") }),
  });

test("any answer has the invariants, the work in hand and what recent logs used", async () => {
  const folder = crowded();
  expect((await idsFor({ words: "zebra" }, folder)).slice(0, 3)).toEqual(["no-globals", "open-work", "busy-fact"]);
  expect(await idsFor({ words: "cache", limit: 3 }, folder)).toEqual(["cache-0", "no-globals", "open-work"]);
});

test("spends the budget on live facts before closed threads and the archive", async () => {
  const entries = await entriesFor({ words: "cache" }, crowded());
  expect(entries.length).toBeGreaterThan(25);
  expect(entries.slice(5).filter(({ state }) => state === "closed" || state === "archived")).toEqual([]);
});

test("a path adds what is near it, and pushes out nothing that is in use", async () => {
  const folder = crowded();
  const inUse = (entries) => entries.filter(({ why }) => why !== "live").map(({ id }) => id);
  const without = inUse(await entriesFor({ words: "cache" }, folder));
  expect(inUse(await entriesFor({ words: "cache", paths: ["src/db.ts"] }, folder)).sort()).toEqual(
    [...without, "db-pool"].sort(),
  );
});

test("with no question starts from the Vision and the last log", async () => {
  expect((await idsFor({})).slice(0, 2)).toEqual(["vision-shop", "2026-05-14-113000"]);
});

test("the Vision keeps its headings, however long its sections are", async () => {
  const [[path, text]] = Object.entries(vision());
  const sections = `\n## Success\n\n${"- Fast lookups.\n".repeat(300)}\nNon-goals\n---------\n\n- A plugin system.\n`;
  const [entry] = await entriesFor({}, layer({ [path]: text + sections }));
  expect(entry.text).toMatch(/^Sell things\. Success: - Fast lookups\..*… Non-goals: - A plugin system\.$/);
});

test.each([
  ["订单缓存", "订单的缓存每天清空。"],
  ["注文キャッシュ", "注文のｷｬｯｼｭは毎晩消す。"],
  ["แคชคำสั่งซื้อ", "ล้างแคชของคำสั่งซื้อทุกคืน"],
  ["캐시를", "캐시는 매일 비운다."],
  ["redis", "用Ｒｅｄｉｓ做缓存。"],
  ["ＲＥＤＩＳ", "We keep it in Redis."],
  ["resume", "The re\u0301sume\u0301 is a PDF."],
  ["résumé", "The resume is a PDF."],
  ["GRÖSSE", "Die Größe ist fest."],
  ["заказы", "Список заказов очищается."],
  ["ΟΔΟΣ", "Η οδός είναι κλειστή."],
  ["שלום", "אומרים שָׁלוֹם תמיד."],
  ["कैश", "कैश रोज़ साफ़ होता है।"],
])("%s finds %s", async (words, text) => {
  const folder = layer({ [CONTINUITY]: fact("x-one", "页面使用蓝色。") + fact("x-two", text) + fact("x-three") });
  expect(
    (await entriesFor({ words }, folder)).filter(({ why }) => why.startsWith("matches")).map(({ id }) => id),
  ).toEqual(["x-two"]);
});

test("keeps to its limit and budget, and says what it left out", () => {
  const folder = layer({ [CONTINUITY]: many(50, (at) => fact(`fact-${at}`, `Größe ${at}.`)) });
  expect(folder.json("recall", "GRÖßE", "--limit", "20")).toMatchObject({ entries: { length: 20 }, omitted: 30 });
  for (const format of ["text", "json"])
    expect(folder.memlint("recall", "größe", "--budget", "200", "--format", format).stdout.length).toBeLessThanOrEqual(
      800,
    );
  expect(folder.memlint("recall", "größe", "--limit", "1").stdout).toMatch(/\n49 more left out/);
});

test("a path brings the claims that cover it, from facts and notes", async () => {
  const claim = "  - forbid: `eval(` in `src/**/*.js`";
  const folder = layer({ [CONTINUITY]: fact("no-eval", `No eval.\n${claim}`), "CLAUDE.md": `- Be safe.\n${claim}\n` });
  const guarding = async (path) =>
    (await entriesFor({ paths: [path] }, folder)).filter(({ why }) => why === `guards ${path}`).map(({ id }) => id);
  expect((await guarding("src/a/new.js")).sort()).toEqual(["CLAUDE.md:1", "no-eval"]);
  expect(await guarding("docs/a.md")).toEqual([]);
});
