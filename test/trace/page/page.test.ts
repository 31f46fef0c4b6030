import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { renderReviewPage } from "../../../src/review/page.ts";
import { renderPage } from "../../../src/trace/page/page.ts";
import { chromiumPath, useBrowser } from "../../support/browser.ts";
import { project } from "../../support/project.ts";
import { awkwardTexts, node, serves, view } from "../../support/view.ts";

const graph = view(
  [
    node("tabs", "fact"),
    node("add-retry", "thread"),
    node("stray-work", "thread"),
    node("backoff", "decision"),
    node("fixed-wait", "decision", { state: "superseded" }),
    node("bp-outage", "gap", { line: 41 }),
    node("bp-search", "gap"),
    node("vision-shop", "vision"),
  ],
  [
    serves("add-retry", "backoff"),
    serves("backoff", "bp-outage"),
    serves("bp-outage", "vision-shop"),
    serves("bp-search", "vision-shop"),
    serves("fixed-wait", "bp-search"),
    serves("stray-work", "bp-gone", { broken: true }),
    { from: "backoff", to: "fixed-wait", type: "supersedes" },
  ],
);
const texts = { "bp-outage": "- [ ] **Survive** a payment\n    outage in `checkout`.\n    - verify: it" };
const shop = { project: "shop", graph, texts };
const quietReview = {
  version: 1,
  applied: false,
  through: "2026-06-12-101500",
  ...Object.fromEntries(
    "attention gaps tierChanges superseded archived reactivated held gates fading coreCandidates"
      .split(" ")
      .map((key) => [key, []]),
  ),
  smokeTest: null,
  coverage: graph.coverage,
};
const review = {
  ...quietReview,
  attention: [{ kind: "stalled", id: "stray-work", message: "Unused for 50 logs.", file: "memory/a.md", line: 7 }],
  gaps: [
    {
      ...node("bp-outage", "gap"),
      designs: ["backoff"],
      openThreads: ["add-retry"],
      closedThreads: ["old-spike"],
      verification: "failed",
    },
  ],
  archived: [{ id: "fixed-wait", reason: "superseded by backoff" }],
  superseded: [{ id: "fixed-wait", by: "backoff" }],
  reactivated: ["old-queue"],
  gates: ["close-stalled-threads-20260612"],
  tierChanges: [{ id: "tabs", from: "active", to: "archive-candidate" }],
  coreCandidates: ["backoff"],
  held: [{ id: "backoff", by: "bp-outage" }],
  fading: [{ id: "tabs", inLogs: 3, touched: ["src/format.ts"] }],
  smokeTest: "memory/smoke-test.md",
};

describe.skipIf(!chromiumPath)("in Chromium", () => {
  const newPage = useBrowser();

  /** Any console message, error, dialog or request beyond the file itself fails the test. */
  async function open(data, options) {
    const url = pathToFileURL(
      project({ "page.html": data.review ? renderReviewPage(data.review, data) : renderPage(data) }).path("page.html"),
    ).href;
    const page = await newPage(options);
    const events = [];
    for (const name of ["console", "pageerror", "dialog"])
      page.on(name, (event) => events.push(event.text?.() ?? event));
    page.on("request", (request) => request.url() === url || events.push(request.url()));
    onTestFinished(() => expect(events).toEqual([]));
    await page.goto(url);
    return {
      page,
      events,
      card: (id) => page.locator(".card", { has: page.locator(".name").and(page.getByText(id, { exact: true })) }),
      names: (selector) => page.locator(`${selector} .name:visible`).allTextContents(),
      words: async (selector) =>
        (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim()),
    };
  }

  test("items lie in bands by altitude, and a broken link is marked beside its source", async () => {
    const { page, names, words } = await open(shop);
    const bands = await Promise.all([0, 1, 2, 3, 4].map((at) => names(`.band >> nth=${at} >>`)));
    expect(bands).toEqual([
      ["vision-shop"],
      ["bp-outage", "bp-search"],
      ["backoff", "fixed-wait"],
      ["stray-work", "bp-gone", "add-retry"],
      ["tabs"],
    ]);
    expect(await words(".coverage li")).toContain("3/4 gaps have a design");
    expect(await page.locator("#wires path").count()).toBe(7);
    expect(await page.locator("#wires .broken").count()).toBe(1);
    await page.getByLabel("broken link").check();
    expect(await names(".card")).toEqual(["stray-work", "bp-gone"]);
  });

  test("a fact sits beside its decision record, and a link that points down is drawn too", async () => {
    const record = (id) => node(id, "decision", { kind: "record" });
    const formalizes = (from, to) => ({ from, to, type: "formalizes" });
    const nodes = [node("a", "decision"), node("b", "decision"), record("adr-1"), record("adr-2"), node("t", "thread")];
    const edges = [formalizes("adr-1", "a"), formalizes("adr-2", "t")];
    const { page, names } = await open({ ...shop, graph: view(nodes, edges) });
    expect(await names(".card")).toEqual(["adr-1", "a", "adr-2", "b", "t"]);
    expect(await page.locator("#wires .formalizes").count()).toBe(2);
  });

  test("a click lights up the trace and shows the text, and a second click clears it", async () => {
    const { page, card, names, words } = await open(shop);
    await card("bp-outage").click();
    expect(await names(".card.lit")).toEqual(["vision-shop", "bp-outage", "backoff", "add-retry"]);
    expect(await page.locator("#wires .lit").count()).toBe(3);
    expect(await words("#details > *")).toEqual([
      "open gap",
      "bp-outage",
      "memory/continuity.md:41",
      "Survive a payment outage in checkout. verify: it",
      "Serves 1 vision-shop live vision",
      "Served by 1 backoff live decision",
      "Further down 1 add-retry open thread",
    ]);
    await card("bp-outage").click();
    expect(await names(".card.lit")).toEqual([]);
  });

  test("the panel leads to related items, and a trace can be shown alone", async () => {
    const { page, card, names } = await open(shop);
    await card("add-retry").click();
    await page.getByLabel("Only the selected trace").check();
    await page.locator("#details").getByRole("link", { name: "backoff" }).click();
    expect(await names(".card")).toEqual(["vision-shop", "bp-outage", "backoff", "fixed-wait", "add-retry"]);
  });

  test("search finds every word in ids, titles and text, in any case", async () => {
    const { page, names, words } = await open(shop);
    await page.getByRole("searchbox").fill("CHECKOUT payment");
    expect(await names(".card")).toEqual(["bp-outage"]);
    expect(await words("#tally")).toEqual(["1 of 9 shown"]);
    await page.getByRole("searchbox").fill("checkout zebra");
    expect(await words("#board")).toEqual(["Nothing matches."]);
  });

  test("the keyboard searches, moves, selects and clears", async () => {
    const { page, names } = await open(shop);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("/", ..."bp-gone", "Enter");
    expect(await names("[aria-pressed=true]")).toEqual(["bp-gone"]);
    await press("Escape", "Escape", "Home", "ArrowDown", "ArrowRight", "Enter");
    expect(await names("[aria-pressed=true]")).toEqual(["bp-search"]);
    expect(await names(".card[tabindex='0']")).toEqual(["bp-search"]);
  });

  test("the review opens with what needs a person, and its ids lead into the graph", async () => {
    const { page, names, words } = await open({ ...shop, review });
    expect(await words("h2")).toEqual([
      "Needs a person 1",
      "Progress toward the Vision",
      "Trace",
      "Housekeeping 5",
      "Held 1",
      "Fading soon 1",
      "Smoke test",
    ]);
    expect(await words("section:not(#trace) :is(tbody tr, .attention li, .note)")).toMatchSnapshot();
    await page.locator("#held").getByRole("link", { name: "backoff" }).click();
    expect(await names("[aria-pressed=true]")).toEqual(["backoff"]);
  });

  test("an applied review says so, and an empty layer says that there is nothing", async () => {
    const applied = await open({ ...shop, review: { ...review, applied: true } });
    expect(await applied.words("#housekeeping .note")).toEqual(["These changes have been written."]);
    const bare = await open({ project: "new", graph: view([]), texts: {}, review: quietReview });
    expect(await bare.words(".empty")).toMatchSnapshot();
  });

  test("ids, titles, texts and messages stay text", async () => {
    const all = awkwardTexts.join(" ");
    const markup = "<script>alert(1)</script> ![a](https://example.com/a.png) [b](javascript:alert(1))";
    const { page, card, words } = await open({
      project: all,
      graph: view([
        ...awkwardTexts.map((text) => node(text, "gap", { title: `${text}!`, file: text })),
        node("a-b", "fact"),
      ]),
      texts: { "a-b": `${markup}\n\n</template>\n\n| c |\n|--:|\n| d |` },
      review: { ...quietReview, attention: [{ kind: "gate", id: "a-b", message: all, file: "a", line: 1 }] },
    });
    const flat = (text) => text.replace(/\s+/g, " ");
    expect(await words(".gap .name")).toEqual(awkwardTexts.map(flat));
    expect(await words(".gap .title")).toEqual(awkwardTexts.map((text) => `${flat(text)}!`));
    expect(await words("h1, .attention div")).toEqual([flat(all), `${flat(all).replaceAll("`", "")} a-b · a:1`]);
    await card("a-b").click();
    expect(await words("#details .text")).toEqual([
      "<script>alert(1)</script> !a [b](javascript:alert(1)) </template> c d",
    ]);
    expect(await page.locator("script, img").count()).toBe(1);
  });

  test("the policy stops a script that is not the page's own", async () => {
    const { page, events } = await open(shop);
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" })),
    );
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
    await expect.poll(() => events.length).toBe(1);
    expect(events.pop()).toContain("Content Security Policy");
  });

  test("it follows the system's theme until the reader switches", async () => {
    const { page } = await open(shop, { colorScheme: "dark" });
    const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    expect(await red()).toBeLessThan(50);
    await page.getByRole("button", { name: "Light / dark" }).click();
    expect(await red()).toBeGreaterThan(200);
  });

  test.each([1280, 360])("500 items fit a width of %i, and no line crosses a card", async (width) => {
    const kinds = ["gap", "decision", "thread", "thread"];
    const items = Array.from({ length: 499 }, (_, at) => node(`item-${at}`, kinds[at % 4]));
    const edges = items.map(({ id }, at) => serves(id, at % 4 === 0 ? "vision-shop" : `item-${at % 3 ? 0 : at - 1}`));
    const large = { ...shop, graph: view([node("vision-shop", "vision"), ...items], edges), review };
    const { page, card } = await open(large, { viewport: { width, height: 800 } });
    expect(await page.locator("#wires path").count()).toBe(0);
    await card("item-498").click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const crossings = await page.evaluate(() => {
      const cards = [...document.querySelectorAll(".card")].map((element) => {
        const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = element;
        return new DOMRect(x + 2, y + 2, offsetWidth - 4, offsetHeight - 4);
      });
      return [...document.querySelectorAll("#wires path")].map((path) =>
        Array.from({ length: 400 }, (_, step) => path.getPointAtLength((path.getTotalLength() * step) / 400)).some(
          ({ x, y }) => cards.some(({ left, right, top, bottom }) => x > left && x < right && y > top && y < bottom),
        ),
      );
    });
    expect(crossings).toEqual([false, false, false]);
  });
});
