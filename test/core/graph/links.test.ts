import { describe, expect, test } from "vitest";
import { lint, loadGraph } from "../../../src/index.ts";
import { CONTINUITY, fact, findings, footer, layer, vision } from "../../support/layer.ts";

const known =
  fact("bp-a", "[ ] (blueprint) A. → serves: vision-shop") + fact("bp-b", "[ ] (blueprint) B. → serves: vision-shop");

async function linksOf(text) {
  const { root } = layer({ ...vision(), [CONTINUITY]: known + fact("the-fact", text) });
  const { edges } = await loadGraph({ root });
  const { findings: found } = await lint({ root });
  return [
    ...edges.filter(({ from, broken }) => from === "the-fact" && !broken).map(({ to }) => to),
    ...found.map(({ rule, severity }) => `${rule} ${severity}`),
  ];
}

describe("serves", () => {
  test.each([
    ["X → serves: vision-shop", ["vision-shop"]],
    ["X -> serves: vision-shop", ["vision-shop"]],
    ["X. Serves: vision-shop.", ["vision-shop"]],
    ["It serves `bp-a` well, as `code` shows.", ["bp-a"]],
    ["It serves [[bp-a]].", ["bp-a"]],
    ["X. **Serves:** vision-shop", ["vision-shop"]],
    ["X. _serves: **bp-a**_", ["bp-a"]],
    ["X → serves:\n  vision-shop", ["vision-shop"]],
    ["X serves: bp-a, bp-b", ["bp-a", "bp-b"]],
    ["X serves: bp-a and bp-b", ["bp-a", "bp-b"]],
    ["X serves: bp-a (mostly), and `bp-b`", ["bp-a", "bp-b"]],
    ["X serves: vision-shop (via bp-a)", ["vision-shop", "bp-a"]],
    ["X → serves: vision-shop (bp-a is a long-term aim)", ["vision-shop"]],
    ["X → serves: vision-shop, long-term plans aside", ["vision-shop"]],
    ["X → serves: ~~bp-gone~~ bp-b", ["bp-b"]],
    ["→ serves: vision-shopの一部", ["vision-shop"]],
    ["It preserves at-least-once, and preserves bp-a.", []],
    ["It serves: developers building shops.", []],
    ["It serves the Rust client, bp-a aside.", []],
    ["Write `→ serves: bp-gone` like so.", []],
    ["X\n  ```\n  → serves: bp-gone\n  ```", []],
    ["nginx serves pre-built assets.", []],
    ["nginx serves: `index.html`", []],
    ["X ~~→ serves: bp-gone~~", []],
    ["X <!-- once serves: bp-gone -->", []],
    ["[x] Drift: bp-a serves: bp-gone", []],
    ["[x] **Drift**: bp-a serves: bp-gone", []],
    ["X → serves: no-such-thing", ["broken-trace error"]],
    ["X serves [[nothing]]", ["broken-trace error"]],
    ["X serves: `nothing`", ["broken-trace error"]],
    ["X. Serves: vision-shpo", ["broken-trace error"]],
    ["[ ] (blueprint) X. Serves: end-users", ["broken-trace error"]],
    ["X. Serves: end-users", ["broken-trace warning"]],
  ])("%j", async (text, expected) => expect(await linksOf(text)).toEqual(expected));

  test("a heading's link goes to the gaps under it that have none, and its fault is reported once", async () => {
    const under = (heading) => ({
      ...vision(),
      [CONTINUITY]: `### ${heading}\n${fact("bp-a", "[ ] (blueprint) A.")}${fact("bp-b", "[ ] (blueprint) B.")}### Other\n`,
    });
    expect(await findings(under("Gaps (all serve vision-shop)"))).toEqual([]);
    expect(await findings(under("Gaps (serves: vision-shpo)"))).toEqual(["broken-trace - continuity.md:1"]);
  });

  test("an id that lacks only a prefix is suggested", async () => {
    const { findings: found } = await lint({
      root: layer({ ...vision(), [CONTINUITY]: fact("bp-fast-checkout") + fact("a-b", "→ serves: fast-checkout") })
        .root,
    });
    expect(found[0].message).toBe("a-b serves fast-checkout, which does not exist. Did you mean bp-fast-checkout?");
  });

  test("a via id may lie below, and a superseded fact's links have no effect", async () => {
    const continuity = `## Key Decisions\n${fact("the-design", "D → serves: bp-a")}${fact("old-one", "→ serves: bp-gone", { tier: "superseded" })}## Open Threads\n${fact("bp-a", "[ ] (blueprint) A → serves: vision-shop (via the-design)")}`;
    expect(await findings({ ...vision(), [CONTINUITY]: continuity })).toEqual([]);
  });
});

describe("tags", () => {
  test.each([
    ["(blueprint) Title. More.", "gap", "Title."],
    ["**(blueprint)** Title — more.", "gap", "Title — more."],
    ["**(Blueprint) Title.** More.", "gap", "Title."],
    ["(sprint) (blueprint) **Title** more", "gap", "Title"],
    ["**(blueprint — SHIPPED v2 (late)) Title.**", "gap", "Title."],
    ["(blueprint / human gate) Title", "thread", "Title"],
    ["(design+feature) Title", "decision", "Title"],
    ["(design — COMPLETED) Title", "decision", "Title"],
    ["The (blueprint) is late. Sorry.", "thread", "The (blueprint) is late."],
  ])("%j is a %s", async (text, kind, title) => {
    const { nodes } = await loadGraph({ root: layer({ [CONTINUITY]: fact("bp-x", `[ ] ${text}`) }).root });
    expect(nodes).toMatchObject([{ kind, title }]);
  });

  test("open work on a dropped gap is drift, and the gap needs no trace", async () => {
    const continuity = fact("bp-x", "[x] (blueprint — DROPPED) X") + fact("a-b", "[ ] Work → serves: bp-x");
    expect(await findings({ ...vision(), [CONTINUITY]: continuity })).toEqual([
      "serves-superseded a-b continuity.md:3",
    ]);
  });
});

describe("the Vision", () => {
  const continuity = {
    [CONTINUITY]: `## Key Decisions\n${fact("a-b")}## Open Threads\n${fact("bp-a", "[ ] (blueprint) A")}${fact("bp-b", "[ ] (blueprint) B → serves: no-such-thing")}`,
  };
  const severities = async (files) =>
    (await lint({ root: layer({ ...continuity, ...files }).root })).findings.map(
      ({ rule, severity }) => `${rule} ${severity}`,
    );

  test("sets how hard the trace is demanded", async () => {
    expect(await severities(vision())).toEqual(["untraced-design info", "orphan-gap warning", "broken-trace error"]);
    expect(await severities(vision("vision-shop", "**DRAFT**"))).toEqual(["orphan-gap info", "broken-trace warning"]);
    expect(await severities(vision("vision-shop", "No longer a draft."))).toHaveLength(3);
    expect(await severities({})).toEqual(["broken-trace error"]);
    expect(await severities({ ...vision(), ".memlint.json": '{ "preset": "strict" }' })).toEqual([
      "untraced-design warning",
      "orphan-gap error",
      "broken-trace error",
    ]);
  });

  test("a chain of orphans is one finding, at its top", async () => {
    const chain = fact("bp-a", "[ ] (blueprint) A → serves: bp-b") + fact("bp-b", "[ ] (blueprint) B");
    expect(await findings({ ...vision(), [CONTINUITY]: chain })).toEqual(["orphan-gap bp-b continuity.md:3"]);
  });
});

test("a conflict of claims stands at the one with less authority, and says why", async () => {
  const claim = (id, value) => fact(id, `X\n  - sets: db = ${value}`);
  const reported = async (section) => {
    const { root } = layer({
      [CONTINUITY]: `## Key Decisions\n${claim("a-b", "one")}## ${section}\n${claim("c-d", "two")}`,
    });
    return (await lint({ root })).findings.map(({ message }) => message.split(". ")[0]);
  };
  expect(await reported("Architectural Invariants")).toEqual([
    "a-b sets db to one, but c-d, an invariant, sets it to two",
  ]);
  expect(await reported("Conventions")).toEqual(["c-d sets db to two, but a-b, which stands higher, sets it to one"]);
  expect(await reported("More Key Decisions")).toEqual(["c-d sets db to two, but a-b sets it to one"]);
});

describe("decision records and design documents", () => {
  const sample = "# ADR\n\n```\n## ADR-0000 — Sample\n<!-- id: adr-0000 | formalizes: nothing-real -->\n```\n";
  const record = (number, status, fields = "") =>
    `\n## ADR-000${number} — Title\n**Status:** ${status} · **Serves:** vision-shop\n<!-- id: adr-000${number}${fields} -->\n`;

  test("ids match in any case, and a retired record's tag is reported", async () => {
    const records =
      sample +
      record(2, "Accepted", " | formalizes: a-b, c-d | supersedes: ADR-0001") +
      record(1, "Superseded by ADR-0002");
    const continuity = `## Key Decisions\n${fact("a-b", "A (ADR-0002), see ADR-0042 elsewhere")}${fact("c-d", "C (ADR-0001)")}`;
    expect(await findings({ ...vision(), "docs/arch-decisions/ADR.md": records, [CONTINUITY]: continuity })).toEqual([
      "adr-mismatch c-d continuity.md:4",
    ]);
  });

  test("an Accepted record must not explain a superseded fact", async () => {
    const files = (status) => ({
      ...vision(),
      [CONTINUITY]: fact("a-b", "A", { tier: "superseded" }),
      "docs/arch-decisions/ADR.md": record(1, status, " | formalizes: a-b"),
    });
    expect([await findings(files("Accepted")), await findings(files("Deprecated"))]).toEqual([
      ["adr-mismatch adr-0001 docs/arch-decisions/ADR.md:4"],
      [],
    ]);
  });

  test("missing targets fold into one finding for each file", async () => {
    const records = record(1, "Accepted", " | formalizes: gone-one") + record(2, "Accepted", " | formalizes: gone-two");
    expect(await findings({ ...vision(), "docs/arch-decisions/ADR.md": records })).toEqual([
      "adr-mismatch - docs/arch-decisions/ADR.md:4",
    ]);
  });

  test("a design document is in the graph only if it carries a footer", async () => {
    const { root } = layer({
      ...vision(),
      "docs/DESIGN-a.md": `# Sync\n\n> ${footer("design-sync")}\n\nServes: vision-shop\n`,
      "docs/DESIGN-b.md": "# B\n\n→ serves: bp-gone\n",
    });
    const { nodes, edges } = await loadGraph({ root });
    expect(nodes.map(({ id, altitude, title }) => [id, altitude, title])).toEqual([
      ["design-sync", "design", "Sync"],
      ["vision-shop", "vision", "Vision"],
    ]);
    expect(edges).toEqual([{ from: "design-sync", to: "vision-shop", type: "serves" }]);
  });
});

describe("suppression comments", () => {
  const gap = (id, extra = "") => fact(id, `[ ] (blueprint) X${extra}`);
  const after = (continuity) => findings({ ...vision(), [CONTINUITY]: continuity });

  test("cover the fact that they are in, else the next block, or the file", async () => {
    expect(
      await after(gap("bp-a", "\n  <!-- memlint-disable orphan-gap, id-format -- later -->") + gap("bp-b")),
    ).toEqual(["unused-suppression - continuity.md:2", "orphan-gap bp-b continuity.md:4"]);
    expect(await after(`${gap("bp-a")}<!-- memlint-disable orphan-gap -->\n${gap("bp-b")}${gap("bp-c")}`)).toEqual([
      "orphan-gap bp-a continuity.md:1",
      "orphan-gap bp-c continuity.md:6",
    ]);
    expect(await after(`${gap("bp-a")}\n<!-- memlint-disable-file orphan-gap -->\n`)).toEqual([]);
  });

  test("are idle only for a rule that ran", async () => {
    const files = { [CONTINUITY]: "<!-- memlint-disable orphan-gap -->\n- A\n\n`<!-- memlint-disable nonsense -->`\n" };
    expect(await findings(files)).toEqual([]);
    expect(await findings({ ...files, ...vision() })).toEqual(["unused-suppression - continuity.md:1"]);
    expect(await findings({ ...files, ...vision() }, { rules: ["format"] })).toEqual([]);
  });
});
