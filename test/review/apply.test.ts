import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generateLayer } from "../../bench/generate.ts";
import { openLayer } from "../../src/core/load/open-layer.ts";
import { sameText } from "../../src/core/model/copies.ts";
import { applyReview, close, lint, log, planReview } from "../../src/index.ts";
import {
  archived,
  CONTINUITY,
  corpus,
  fact,
  findings,
  footer,
  layer,
  logFile,
  logs,
  references,
  vision,
} from "../support/layer.ts";
import { project, repository } from "../support/project.ts";

const now = new Date("2026-08-01T10:00:00Z");
const LOG = "memory/sessions/2026-08-01-100000.md";
const HOUSEKEEPING = ["overdue", "stale-metadata", "review-overdue", "archive-index"];

describe.each([
  ["the demo", () => "fixtures/demo"],
  ["a generated layer", () => generateLayer({ seed: 5, logs: 120, live: 60, archived: 40 })],
  ...["agent-memory", "simple-proxy"].map((name) => [name, corpus && (() => join(corpus, name))]),
])("a review of %s", (_, files) => {
  test.skipIf(!files)("loses nothing, does what it planned, and leaves nothing to do", async () => {
    const folder = project(files());
    const { root } = folder;
    const [snapshot, { graph: before }, plan] = [
      folder.snapshot(),
      await openLayer({ root }),
      await planReview({ root }),
    ];
    expect(folder.snapshot()).toEqual(snapshot);
    const done = await applyReview({ root });
    expect(done).toMatchObject({
      applied: true,
      archived: plan.archived,
      tierChanges: plan.tierChanges,
      gates: plan.gates,
    });

    const { graph: after } = await openLayer({ root });
    for (const old of before.layer.facts.filter(({ footer }) => footer)) {
      expect(after.layer.facts.filter(({ id }) => id === old.id).map((copy) => sameText(copy, old))).toEqual([true]);
    }
    for (const { id, to } of plan.tierChanges) expect(after.get(id).footer.tier).toBe(to);
    for (const { file } of before.layer.logs) expect(folder.read(file)).toBe(snapshot[file]);
    expect(
      (await lint({ root })).findings.filter(
        ({ rule, severity }) => severity === "error" || HOUSEKEEPING.includes(rule),
      ),
    ).toEqual([]);

    const reviewed = folder.snapshot();
    expect((await applyReview({ root })).applied).toBe(false);
    expect(folder.snapshot()).toEqual(reviewed);
  });
});

test("plans for the age that its own log adds, and stamps the review", async () => {
  const folder = layer({
    [CONTINUITY]: `## Project State\n\n- **status:** fine\n\n## Notes\n\n${fact("a-b")}${fact("c-d")}`,
    ...logs(21, { 1: references("a-b"), 2: references("Created: c-d") }),
  });
  expect(await applyReview({ root: folder.root, now })).toMatchObject({
    through: "2026-08-01-100000",
    archived: [{ id: "a-b", reason: "faded" }],
  });
  expect(folder.read(CONTINUITY)).toBe(
    `## Project State\n\n- **status:** fine\n- **last_review:** 2026-08-01 | through 2026-08-01-100000\n\n## Notes\n\n${fact("c-d", undefined, { last_used: "2026-02-02", tier: "archive-candidate", origin: "2026-02-02-090000" })}`,
  );
  expect(folder.read(LOG)).toMatch(/- Archived: 1 \(a-b\)\n.*## Memory References\n\n- \(none\)\n$/s);
});

test("completes a logged supersession, archives it, and raises one Drift gate that stays closed", async () => {
  const continuity = fact("old-way") + fact("new-way") + fact("the-work", "[ ] Work → serves: old-way");
  const folder = layer({ [CONTINUITY]: continuity, ...logs(1, { 1: references("Superseded: old-way → new-way") }) });
  const options = { root: folder.root, now };
  expect(await applyReview(options)).toMatchObject({
    archived: [{ id: "old-way", reason: "superseded" }],
    gates: ["drift-old-way"],
  });
  expect(folder.read("memory/archive/2026-Q3.md")).toContain("tier: superseded | superseded-by: new-way -->");
  expect(folder.read(LOG)).toMatch(/## Memory References\n\n- Created: drift-old-way\n$/);
  await close({ ...options, id: "drift-old-way" });
  await log({ ...options, summary: "Decided." });
  expect((await applyReview(options)).gates).toEqual([]);
});

test("brings a fact back to its section, and what it needs stays", async () => {
  const folder = layer({
    ...logs(25, { 25: references("came-back") }),
    [CONTINUITY]: `## Backlog\n\n${fact("needed-one")}\n## Other\n`,
    "memory/archive/2026-Q1.md": `## 2026-02-10 — faded — from Backlog\n\n${fact("came-back", "[ ] Again → serves: needed-one", { tier: "archived" })}`,
    "memory/archive/INDEX.md": archived("came-back")["memory/archive/INDEX.md"],
  });
  expect(await applyReview({ root: folder.root, now })).toMatchObject({
    reactivated: ["came-back"],
    archived: [],
    held: [{ id: "needed-one", by: "came-back" }],
  });
  expect(folder.read(CONTINUITY)).toMatch(/## Backlog\n.*id: came-back [^\n]*uses: 2 \| tier: active.*## Other/s);
  expect(await findings(folder)).toEqual([]);
});

test("raises gates, and extends one that is open", async () => {
  const claim = (id, value) => fact(id, `S.\n  - sets: db.engine = ${value}`);
  const folder = layer({
    ...vision(),
    ...logs(41),
    "memory/open-threads/thread-old-gate.md": fact("old-gate", "[ ] Close stalled threads (due): `idle-one`."),
    [CONTINUITY]: `## Architectural Invariants\n${claim("the-rule", "a")}## Notes\n${claim("the-other", "b")}${fact("idle-one", "[ ] I.")}${fact("idle-two", "[ ] J.")}`,
  });
  expect((await applyReview({ root: folder.root, now })).gates).toEqual([
    "reverify-invariants-20260801",
    "old-gate",
    "contradiction-db-engine",
  ]);
  expect(folder.read("memory/open-threads/thread-old-gate.md")).toContain("`idle-one`.\n  - Also: `idle-two`.\n");
  expect(folder.read("memory/open-threads/thread-reverify-invariants-20260801.md")).toMatch(
    /^- \[ \] Re-verify invariants \(due\): .*`the-rule`, `vision-shop`\./,
  );
  expect(folder.read(CONTINUITY)).toContain("- **last_invariant_check:** 2026-08-01 | through 2026-08-01-100000");
  expect((await applyReview({ root: folder.root, now })).applied).toBe(false);
});

test("leaves to a person what it cannot move safely, and what a comment keeps", async () => {
  const continuity = [
    `## Heading\n${footer("on-heading")}\n\n`,
    fact("with-box", "[x] Done\n  - [ ] not this"),
    `- Outer\n  ${footer("outer-one")}\n  - [ ] Inner\n    ${footer("inner-one")}\n  - Old\n    ${footer("inner-old")}\n`,
    `- Group\n  - Old\n    ${footer("sibling-old")}\n  - Core\n    ${footer("sibling-core", { tier: "core" })}\n`,
    fact("kept-one", "K. <!-- memlint-disable overdue -->"),
  ].join("");
  const result = await applyReview({ root: layer({ ...logs(25), [CONTINUITY]: continuity }).root, now });
  expect(result.archived.map(({ id }) => id)).toEqual(["inner-old"]);
  expect(result.attention.map(({ kind, id }) => `${kind} ${id}`)).toEqual(
    ["on-heading", "with-box", "outer-one", "sibling-old"].map((id) => `manual ${id}`),
  );
});

test("refuses while the files cannot be trusted, but not for a secret", () => {
  const folder = layer({ ...logs(25), [CONTINUITY]: fact("a-b") + fact("a-b") });
  const before = folder.snapshot();
  expect(folder.memlint("review", "--apply")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("memory/continuity.md:4: The id a-b is also defined"),
  });
  expect(folder.snapshot()).toEqual(before);
  folder.write({ [CONTINUITY]: `# C\n${fact("a-b", `${["api", "key"].join("_")}=Xk29fQ7wLm48Zr`)}` });
  expect(folder.json("review", "--apply").archived).toHaveLength(1);
  expect([
    folder.read("memory/archive/INDEX.md").includes("Xk29"),
    Object.values(folder.snapshot()).join().includes("Xk29fQ7wLm48Zr"),
  ]).toEqual([false, true]);
});

test("a review that empties continuity.md leaves a valid layer", async () => {
  const folder = layer({ ...logs(25), [CONTINUITY]: fact("a-b") });
  await applyReview({ root: folder.root, now });
  expect(await findings(folder)).toEqual([]);
});

test("the report hints at use, proposes core, and keeps memory's text as text", () => {
  const used = Object.fromEntries([13, 14].map((day) => [day, references("much-used")]));
  const repo = repository({
    ...logs(15, { ...used, 15: "## Memory Review\n" }),
    [logFile(16)]: "Work.\n",
    "src/a.ts": "",
    "memory/smoke-test.md": "Questions.\n",
    "memory/decay-policy.md": "## Auto-core\n- enabled: true\n- core_min_uses: 2\n- core_min_reviews: 1\n",
    [CONTINUITY]:
      fact("fading-one", "See `src/a.ts` and `src/b.ts`.") +
      fact("much-used") +
      fact("bp-a", "[ ] (blueprint) <img src=x> a | b @all"),
  });
  const { stdout } = repo.memlint("review");
  expect(stdout).toContain(
    "- `fading-one` in 4 logs. Commits since the last review touched `src/a.ts`, so it may be in use\n",
  );
  expect(stdout).toContain("Candidates for core, which only a person sets: `much-used`.");
  expect(stdout).toContain("| `bp-a` \\<img src=x\\> a \\| b @\u200ball | open |");
  expect(stdout).toContain("`memory/smoke-test.md`");
});
