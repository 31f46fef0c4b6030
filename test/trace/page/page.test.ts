import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { lint, trace } from "../../../src/index.ts";
import { applyReview, reviewPage } from "../../../src/review/review.ts";
import { graphPage, renderPage } from "../../../src/trace/page/page.ts";
import { chromiumPath, useBrowser } from "../../support/browser.ts";
import { CONTINUITY, corpus, fact, layer, logs, vision } from "../../support/layer.ts";
import { checkout, project, repository } from "../../support/project.ts";
import { awkwardTexts, node, view } from "../../support/view.ts";

const demo = { root: join(checkout, "fixtures/demo"), cache: false };

const gap = (id, text = "") => fact(id, `[ ] (blueprint) **Gap ${id}.** ${text}`);
const thread = (id, target) => fact(id, `[ ] **Work.** → serves: ${target}`);
const layerOf = (...facts) => layer({ ...vision(), [CONTINUITY]: `# Continuity\n\n${facts.join("")}` });

test("the page grows no faster than the layer, even where every trace is the whole chain", async () => {
  const sizeOf = async (count) => {
    const chain = Array.from({ length: count }, (_, at) => thread(`step-${1001 + at}`, `step-${1000 + at}`));
    return (await graphPage(layerOf(...chain))).length;
  };
  const [none, some, twice] = [await sizeOf(1), await sizeOf(200), await sizeOf(400)];
  expect((twice - none) / (some - none)).toBeLessThan(2.1);
});

describe.skipIf(!chromiumPath)("in Chromium", () => {
  const newPage = useBrowser();

  /** Any console message, error, dialog or request beyond the file itself fails the test. */
  async function open(html, { hash = "", ...options } = {}) {
    const folder = project({ "page.html": await html, "other.html": "Elsewhere" });
    const url = pathToFileURL(folder.path("page.html")).href;
    const page = await newPage(options);
    const events = [];
    for (const name of ["console", "pageerror", "dialog"])
      page.on(name, (event) => events.push(event.text?.() ?? event));
    page.on("request", (request) => /\/(?:page|other)\.html(?:#|$)/.test(request.url()) || events.push(request.url()));
    onTestFinished(() => expect(events).toEqual([]));
    await page.goto(url + hash);
    const names = (selector) => page.locator(`${selector} .name:visible`).allTextContents();
    return {
      page,
      url,
      events,
      names,
      card: (id) => page.locator(`.card[data-id="${id}"]`),
      selected: () => page.locator("#details > h3").allTextContents(),
      words: async (selector) =>
        (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim()),
    };
  }

  /** Selects each card, and compares its panel and the cards that light up with what `memlint trace` gives. */
  async function expectTracesOfCommand(options) {
    const { page } = await open(graphPage(options));
    const shown = await page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const nameOf = (row) => row.querySelector(".name").textContent;
      const tree = (list) => all(`${list} li`).map((row) => [row.style.getPropertyValue("--depth"), nameOf(row)]);
      return all(".card:not(.missing, .commit, .log)").map((card) => {
        card.click();
        const logs = all(".logs li").map((row) => row.firstChild.textContent);
        return {
          id: card.dataset.id,
          up: tree(".up"),
          down: tree(".down"),
          logs,
          lit: all(".card.lit").map(nameOf).sort(),
        };
      });
    });
    const cards = await page.locator(".card .name").allTextContents();
    const tree = (nodes) => nodes.map(({ id, depth }) => [String(Math.min(depth, 8)), id]);
    for (const panel of shown) {
      const { up, down } = await trace(panel.id, options);
      const logs = down.filter(({ kind, depth }) => kind === "log" && depth === 1).map(({ id }) => id);
      const older = logs.length > 3 ? [expect.stringContaining(`and ${logs.length - 3} older log`)] : [];
      expect(panel).toEqual({
        id: panel.id,
        up: tree(up),
        down: tree(down.filter(({ kind }) => kind !== "log")),
        logs: [...logs.slice(0, 3), ...older],
        lit: cards.filter((id) => id === panel.id || [...up, ...down].some((other) => other.id === id)).sort(),
      });
    }
    return shown;
  }

  describe("the trace is that of `memlint trace`", () => {
    test("on the demo", async () => {
      const panels = await expectTracesOfCommand(demo);
      expect(panels.find(({ id }) => id === "pure-domain").up.map(([, id]) => id)).toEqual(["adr-0001", "vision-shop"]);
    });

    test.skipIf(!corpus).each(["agent-memory", "simple-proxy"])("on %s (set MEMLINT_CORPUS)", async (name) => {
      const copy = repository(join(corpus, name));
      expect((await expectTracesOfCommand({ root: copy.root })).length).toBeGreaterThan(25);
    });

    test("with commits, logs, a cycle, a broken link and a folder that a fact names", async () => {
      const shop = repository("fixtures/demo");
      const more = [thread("loop-a", "loop-b"), thread("loop-b", "loop-a"), thread("stray-work", "bp-gone")];
      shop.append(CONTINUITY, [...more, fact("thin-domain", "`src/domain/` stays thin.")].join(""));
      shop.commit();
      shop.append("src/domain/order.ts", "// serves: bp-gone\n");
      shop.commit("Round prices\n\nServes: prices-in-cents");
      const panels = await expectTracesOfCommand({ root: shop.root, all: true });
      const file = panels.find(({ id }) => id === "src/domain/order.ts");
      expect(file.down).toEqual([["1", shop.git("rev-parse", "HEAD").slice(0, 10)]]);
      expect(file.lit).toEqual(expect.arrayContaining(["bp-gone", "prices-in-cents", "thin-domain"]));
    });
  });

  test("items lie in bands by altitude, a fact beside its record, and a click shows a trace until the next", async () => {
    const { page, card, names, words } = await open(graphPage(demo));
    expect(await names(".blueprint")).toEqual(["bp-survive-outages", "bp-fast-checkout", "bp-offline-basket"]);
    expect((await names(".design")).slice(0, 2)).toEqual(["adr-0001", "pure-domain"]);
    expect(await words(".coverage li")).toContain("2/3 gaps have a design");
    expect(await page.locator("#wires path").count()).toBe(12);
    await card("retry-jitter").click();
    await page.getByLabel("Only the selected trace").check();
    expect(await names(".card")).toEqual([
      "vision-shop",
      "bp-survive-outages",
      "retry-backoff",
      "retry-jitter",
      "retry-fixed",
    ]);
    expect(await page.locator("#wires .lit").count()).toBe(4);
    expect(await words("#details :is(.text, .up li)")).toEqual([
      "Add jitter to the retry delay. → serves: retry-fixed",
      "serves retry-fixed superseded fact",
      "superseded by retry-backoff live decision",
      "serves bp-survive-outages open gap",
      "serves vision-shop live vision",
    ]);
    await card("retry-jitter").click();
    expect(await names(".card.lit")).toEqual([]);
  });

  describe("addresses", () => {
    test("`#ID` opens its card on load and on change, and the address follows the selection", async () => {
      const { page, url, card, selected, words } = await open(reviewPage(demo), { hash: "#retry-jitter" });
      expect(await selected()).toEqual(["retry-jitter"]);
      const [toolbar, panel] = [
        await page.locator(".toolbar").boundingBox(),
        await page.locator("#panel").boundingBox(),
      ];
      expect(panel.y).toBeGreaterThanOrEqual(toolbar.y + toolbar.height);
      await card("src/domain/order.ts").click();
      expect(page.url()).toBe(`${url}#src/domain/order.ts`);
      await page.goto(`${url}#pure-domain`);
      expect(await selected()).toEqual(["pure-domain"]);
      await page.keyboard.press("Escape");
      expect(page.url()).toBe(url);
      await page.goto(`${url}#100%+gone`);
      expect(await words("#details")).toEqual([expect.stringContaining("Nothing on this page has the id 100%+gone.")]);
    });

    test("an id in any script, or one that the page uses itself, is an address like any other", async () => {
      const ids = ["größe-日本", "search", "trace", "n0"];
      const { page, url, card, selected } = await open(reviewPage(layerOf(...ids.map((id) => fact(id)))));
      for (const id of ids) {
        await card(id).click();
        await page.reload();
        expect([page.url(), await selected()]).toEqual([`${url}#${encodeURIComponent(id)}`, [id]]);
      }
      await page.locator("nav").getByText("Trace").click();
      expect(await selected()).toEqual([]);
    });

    test("Back returns to the earlier card, and to the row of the report", async () => {
      const { page, selected } = await open(reviewPage(demo));
      const row = page.locator("#fading").getByRole("link", { name: "local-addresses" });
      await row.scrollIntoViewIfNeeded();
      const place = await row.boundingBox();
      await row.click();
      await page.locator(".up").getByRole("link", { name: "vision-shop" }).click();
      await page.goBack();
      expect(await selected()).toEqual(["local-addresses"]);
      await page.goBack();
      expect(await selected()).toEqual([]);
      await expect.poll(() => row.boundingBox()).toEqual(place);
      expect(await page.locator("#fading a:focus").textContent()).toBe("local-addresses");
      await page.goForward();
      expect(await selected()).toEqual(["local-addresses"]);
    });

    test("a ticked filter holds after Back, from a card and from another page", async () => {
      const { page, url, card, names } = await open(graphPage(demo));
      const filter = page.getByLabel("with findings");
      await filter.check();
      const faulty = await names(".card");
      for (const leave of [
        () => card("retry-jitter").click(),
        () => page.goto(url.replace(/page(?=\.html$)/, "other")),
      ]) {
        await leave();
        await page.goBack();
        expect([await filter.isChecked(), await names(".card")]).toEqual([true, faulty]);
      }
    });
  });

  test("every finding is on its card at phone width and in its panel, or else in a list of its own", async () => {
    const shop = project("fixtures/demo");
    shop.append(
      CONTINUITY,
      `- [ ] **No id.** → serves: bp-gone\n${fact("bp-kiosk", "[x] (blueprint, dropped) **A kiosk.**")}`,
    );
    shop.append("src/domain/order.ts", "fetch(url);\n");
    shop.replace(CONTINUITY, "under way.", "[under way](gone.md).");
    const { findings } = await lint({ root: shop.root });
    const { page, card, names, words } = await open(graphPage(shop), { viewport: { width: 360, height: 800 } });
    expect(await words('[data-id="bp-kiosk"] .state')).toEqual(["dropped gap"]);
    expect(await page.locator("#wires .broken").count()).toBe(1);

    await page.getByLabel("with findings").check();
    const faulty = await names(".card");
    const shown = await words("#trace > details td:first-child");
    expect(shown).toEqual([expect.stringContaining("gone.md")]);
    expect(faulty).toEqual(
      expect.arrayContaining([
        "bp-offline-basket",
        "retry-jitter",
        "pure-domain",
        "src/domain/order.ts",
        `${CONTINUITY}:48`,
      ]),
    );
    for (const id of faulty) {
      await card(id).dispatchEvent("click");
      const rules = await card(id).locator(".mark:visible").allTextContents();
      expect(rules).toEqual(await words(".findings .mark"));
      shown.push(...(await words(".findings p:not(.place)")).map((message, at) => `${rules[at]} ${message}`));
    }
    expect(new Set(shown)).toEqual(
      new Set(findings.map(({ rule, message }) => `${rule} ${message.replaceAll("`", "")}`)),
    );
  });

  test("print has every list, card and link, no controls, and dark ink in the dark theme", async () => {
    const { page, names, words } = await open(reviewPage(demo));
    await page.getByRole("button", { name: "Light / dark" }).click();
    await page.getByRole("searchbox").fill("jitter");
    await page.evaluate(() =>
      addEventListener("beforeprint", () =>
        Object.assign(window, { folded: document.querySelectorAll("details:not([open])").length }),
      ),
    );
    await page.pdf();
    expect([await page.evaluate("folded"), await page.locator("details:not([open])").count()]).toEqual([0, 1]);
    await page.emulateMedia({ media: "print" });
    expect(await names(".card")).toHaveLength(18);
    expect(await words('[data-id="adr-0001"] span.paper:visible')).toEqual([
      "serves vision-shop",
      "formalizes pure-domain",
    ]);
    expect(await page.locator(":is(input, nav, #theme, #panel):visible").count()).toBe(0);
    expect(await page.evaluate(() => getComputedStyle(document.body).color)).toBe("rgb(28, 35, 48)");
  });

  describe("the review", () => {
    function dueForReview() {
      const shop = project("fixtures/demo");
      shop.append("memory/decay-policy.md", "- verify_invariants_every: 1\n");
      shop.replace(CONTINUITY, "uses: 3 | tier: active", "uses: 3 | tier: archive-candidate");
      return shop;
    }
    const reasons = [
      "staging-reset The staging shop is reset every night. faded, unused for 7 logs, and archive_window is 5",
      "retry-backoff Retries use exponential backoff archive-candidate → active it was used within active_window",
    ];
    const gateLinks = ["pure-domain", "orders-in-sqlite", "vision-shop"];

    test("opens with what needs a person, gives its reasons, and cites no line for a gate that is not yet raised", async () => {
      const { page, words } = await open(reviewPage(dueForReview()));
      expect((await words("h2")).map((title) => title.replace(/ \d+$/, ""))).toEqual([
        "Needs a person",
        "Progress toward the Vision",
        "Trace",
        "Housekeeping",
        "Held",
        "Fading soon",
      ]);
      expect(await words("#progress tbody tr:visible")).toEqual([
        "bp-survive-outages Checkout survives a payment outage. open retry-backoff payment-outbox 0 of 1 closed Open: drain-outbox no check",
        "bp-offline-basket The basket works offline. open none none no check",
      ]);
      expect(await words("#housekeeping tr")).toEqual(expect.arrayContaining(reasons));
      const gate = page.locator(".attention li").first();
      expect([await gate.locator("a").allTextContents(), await gate.locator(".place").count()]).toEqual([gateLinks, 0]);
    });

    test("once applied, still shows what an archived fact said, and links the ids in a gate", async () => {
      const { root } = dueForReview();
      const { page, words } = await open(reviewPage({ root }, await applyReview({ root })));
      expect(await words("#housekeeping .note")).toEqual(["These changes have been written."]);
      expect(await words("#housekeeping tr")).toEqual(expect.arrayContaining(reasons));
      await page.locator("#housekeeping").getByRole("link", { name: "staging-reset" }).click();
      expect(await words("#details :is(p > .state, .text)")).toEqual([
        "archived fact",
        "The staging shop is reset every night.",
      ]);
      expect(await words(".attention li:first-child div > a")).toEqual(gateLinks);
      await page.locator(".attention li:first-child small a").click();
      expect(await words("#details .text a")).toEqual(gateLinks);
    });

    test("of an empty layer says that there is nothing", async () => {
      const { words } = await open(reviewPage(layer(logs(1))));
      expect(await words(".empty")).toEqual([
        "Nothing waits for a person.",
        "This layer has no Vision yet.",
        "No gap is open.",
        "No fact has an id yet, so there is nothing to draw.",
        "No fact needs to move or change tier.",
        "No faded fact is being held.",
        "Nothing will fade before the next review.",
      ]);
    });
  });

  test("search finds every word in any case, accent or width, and no file path", async () => {
    const shop = layerOf(fact("cafe-menu", "The Café on the Straße opens ＡＴ nine."), "- [ ] No id.\n");
    const { page, names, words } = await open(graphPage(shop));
    for (const query of ["CAFE strasse at", "ópens"]) {
      await page.getByRole("searchbox").fill(query);
      expect([await names(".card"), await words("#tally")]).toEqual([["cafe-menu"], ["1 of 3 shown"]]);
    }
    await page.getByRole("searchbox").fill("memory");
    expect(await words("#board")).toEqual(["Nothing matches."]);
  });

  test("the keyboard searches, moves, selects and clears", async () => {
    const { page, names } = await open(graphPage(demo));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("/", ..."retry-fixed", "Enter");
    expect(await names("[aria-pressed=true]")).toEqual(["retry-fixed"]);
    await press("Escape", "Escape", "Home", "ArrowDown", "ArrowRight", "Enter");
    expect(await names("[aria-pressed=true]")).toEqual(["bp-fast-checkout"]);
    expect(await names(".card[tabindex='0']")).toEqual(["bp-fast-checkout"]);
  });

  test("ids, titles, texts and messages stay text, and no script runs but the page's own", async () => {
    const all = awkwardTexts.join(" ");
    const markup = "<script>alert(1)</script> ![a](https://example.com/a.png) [b](javascript:alert(1))";
    const finding = { rule: "dangling", severity: "warning", message: all, file: "a", line: 1 };
    const nodes = awkwardTexts.map((text) => node(text, "gap", { title: `${text}!`, file: text }));
    const plain = node("a-b", "fact");
    const text = `${markup}\n\n</template>\n\n| c |\n|--:|\n| d |`;
    const { page, events, card, words } = await open(
      renderPage({
        project: all,
        graph: view([...nodes, plain]),
        items: [...nodes, { ...plain, text, findings: [finding] }],
        otherFindings: [finding],
      }),
    );
    const flat = (text) => text.replace(/\s+/g, " ");
    expect(await words(".gap .name")).toEqual(awkwardTexts.map(flat));
    expect(await words(".gap .title")).toEqual(awkwardTexts.map((text) => `${flat(text)}!`));
    await card("a-b").click();
    const message = flat(all).replaceAll("`", "");
    expect(await words("h1, .findings p:not(.place), #details .text, .rows td:first-child")).toEqual([
      flat(all),
      message,
      "<script>alert(1)</script> !a [b](javascript:alert(1)) </template> c d",
      `dangling ${message}`,
    ]);
    expect(await page.locator("script, img").count()).toBe(2);

    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" })),
    );
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
    await expect.poll(() => events.length).toBe(1);
    expect(events.pop()).toContain("Content Security Policy");
  });

  test("it follows the system's theme until the reader switches, and keeps that after a reload", async () => {
    const { page } = await open(graphPage(demo), { colorScheme: "dark" });
    const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    expect(await red()).toBeLessThan(50);
    await page.getByRole("button", { name: "Light / dark" }).click();
    await page.reload();
    expect(await red()).toBeGreaterThan(200);
  });

  test("300 items fit a desktop and a phone, and no line crosses a card", async () => {
    const items = Array.from({ length: 299 }, (_, at) =>
      at % 4 === 0 ? gap(`item-${at}`, "→ serves: vision-shop") : thread(`item-${at}`, `item-${at % 3 ? 0 : at - 1}`),
    );
    const { page, card } = await open(reviewPage(layerOf(...items)));
    expect(await page.locator("#wires path").count()).toBe(0);
    for (const [width, id] of [
      [1280, "item-294"],
      [360, "item-282"],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await card(id).dispatchEvent("click");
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
    }
  });
});
