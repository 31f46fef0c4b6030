import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderDot } from "../../src/trace/dot.ts";
import { renderMermaid } from "../../src/trace/mermaid.ts";
import { chromiumPath, useBrowser } from "../support/browser.ts";
import { installed } from "../support/project.ts";
import { awkwardTexts, node, serves, view } from "../support/view.ts";

const shop = view(
  [
    node("add-retry", "thread", { state: "closed" }),
    node("backoff", "decision"),
    node("fixed-wait", "decision", { state: "superseded" }),
    node("bp-outage", "gap"),
    node("vision-shop", "vision"),
    node("tabs", "fact"),
  ],
  [
    serves("add-retry", "backoff"),
    serves("backoff", "bp-outage"),
    serves("bp-outage", "vision-shpo", { broken: true }),
    { from: "backoff", to: "fixed-wait", type: "supersedes" },
  ],
);
const shopLabels = [
  ["vision-shop", "About vision-shop", "live vision"],
  ["bp-outage", "About bp-outage", "open gap"],
  ["backoff", "About backoff", "live decision"],
  ["fixed-wait", "About fixed-wait", "superseded decision"],
  ["add-retry", "About add-retry", "closed thread"],
  ["tabs", "About tabs", "live fact"],
  ["vision-shpo", "missing"],
];
const bandTitles = ["Vision", "Blueprint", "Design", "Implementation", "No altitude", "Named, but missing"];

const awkward = view(
  awkwardTexts.map((text) => node(text, "gap", { title: `${text} too` })),
  awkwardTexts.map((text) => serves(text, `${text}?`, { broken: true })),
);
const flat = awkwardTexts.map((text) => text.replace(/\s+/g, " "));
const awkwardLabels = [
  ...flat.map((text) => [text, `${text} too`, "open gap"]),
  ...flat.map((text) => [`${text}?`, "missing"]),
];

test("a Mermaid diagram is grouped by altitude, with states and broken links", () => {
  expect(renderMermaid(shop)).toMatchSnapshot();
});

test.each([renderMermaid, renderDot])("terminal control codes do not reach the output of %o", (render) => {
  const text = render(view([node("a-b", "gap", { title: "red\u001b[31m\u0007 text" })]));
  expect(text).toContain("red");
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

describe.skipIf(!installed("dot"))("drawn by Graphviz", () => {
  function draw(graph) {
    const { objects = [], edges = [] } = JSON.parse(execFileSync("dot", ["-Tjson"], { input: renderDot(graph) }));
    const lines = ({ _ldraw_ = [] }) => _ldraw_.filter(({ op }) => op === "T").map(({ text }) => text);
    const clusters = objects.filter(({ nodes }) => nodes);
    return {
      columns: clusters.sort((a, b) => parseFloat(a.bb) - parseFloat(b.bb)).flatMap(lines),
      labels: objects.filter(({ nodes }) => !nodes).map(lines),
      arrows: edges
        .filter(({ style }) => style !== "invis")
        .map((edge) => [lines(objects[edge.tail])[0], ...lines(edge), lines(objects[edge.head])[0]].join(" "))
        .sort(),
    };
  }

  test("altitudes are columns in order, with states and broken links", () => {
    expect(draw(shop)).toEqual({
      columns: bandTitles,
      labels: shopLabels,
      arrows: [
        "add-retry backoff",
        "backoff bp-outage",
        "backoff supersedes fixed-wait",
        "bp-outage serves (broken) vision-shpo",
      ],
    });
  });

  test("links in any direction leave the columns in order", () => {
    const id = fc.constantFrom(...shop.nodes.map((item) => item.id));
    const edge = fc.record({ from: id, to: id, type: fc.constantFrom("serves", "supersedes") });
    fc.assert(
      fc.property(fc.array(edge, { maxLength: 12 }), (edges) => {
        expect(draw(view(shop.nodes, [...edges, ...shop.edges])).columns).toEqual(bandTitles);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test("ids and titles stay text", () => {
    expect(draw(awkward).labels).toEqual(awkwardLabels);
  });

  test("an empty graph is valid", () => {
    expect(draw(view([]))).toEqual({ columns: [], labels: [], arrows: [] });
  });
});

describe.skipIf(!chromiumPath)("drawn by Mermaid", () => {
  const newPage = useBrowser();

  async function draw(graph) {
    const page = await newPage();
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js") });
    return page.evaluate(async (source) => {
      await mermaid.parse(source);
      document.body.innerHTML = (await mermaid.render("drawn", source)).svg;
      for (const lineBreak of document.querySelectorAll("br")) lineBreak.replaceWith("\n");
      const visible = ({ textContent }) => textContent.replaceAll("\u2060", "").trim();
      const texts = (selector) => [...document.querySelectorAll(selector)].map(visible);
      return {
        bands: texts(".cluster-label span").sort(),
        labels: texts(".node .nodeLabel").sort(),
        captions: texts("span.edgeLabel").filter(Boolean).sort(),
      };
    }, renderMermaid(graph));
  }
  const joined = (labels) => labels.map((lines) => lines.join("\n")).sort();

  test("every band, node and caption is shown", async () => {
    expect(await draw(shop)).toEqual({
      bands: bandTitles.toSorted(),
      labels: joined(shopLabels),
      captions: ["serves (broken)", "supersedes"],
    });
  });

  test("ids and titles stay text", async () => {
    expect((await draw(awkward)).labels).toEqual(joined(awkwardLabels));
  });

  test("an empty graph is valid", async () => {
    expect(await draw(view([]))).toEqual({ bands: [], labels: [], captions: [] });
  });
});
