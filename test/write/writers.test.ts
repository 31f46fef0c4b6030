import { chmodSync, lstatSync, mkdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { add, archive, close, fix, loadGraph, log, supersede } from "../../src/index.ts";
import {
  archived,
  CONTINUITY,
  fact,
  findings,
  footer,
  layer,
  logFile,
  logName,
  logs,
  NO_RITUALS,
  references,
  vision,
} from "../support/layer.ts";
import { project, repository } from "../support/project.ts";

const now = new Date("2026-08-01T10:00:00Z");
const fresh = (id, tier = "working") => footer(id, { created: "2026-08-01", last_used: "2026-08-01", uses: 0, tier });
const ARCHIVE = "memory/archive/2026-Q3.md";
const INDEX = "memory/archive/INDEX.md";
const faded = (continuity, others = {}) => layer({ ...NO_RITUALS, ...logs(25), [CONTINUITY]: continuity, ...others });

describe("add", () => {
  test("puts each kind in its section, and creates one that is missing", async () => {
    const folder = layer({
      ...vision(),
      [CONTINUITY]: "# C\n\n## Key Decisions\n\n* Old.\n\n## Open Threads\n\n> A note.\n",
    });
    const options = { root: folder.root, now };
    await add({ ...options, kind: "gap", text: "Checkout survives an outage", verify: "npm test -- `x`" });
    await add({ ...options, kind: "decision", text: "Retries back off.", serves: ["bp-checkout-survives-outage"] });
    await add({ ...options, kind: "invariant", text: "No network", id: "pure-domain" });
    expect(folder.read(CONTINUITY)).toBe(`# C

## Key Decisions

* Old.
* Retries back off. → serves: bp-checkout-survives-outage
  ${fresh("retries-back-off")}

## Open Threads

> A note.

- [ ] (blueprint) Checkout survives an outage → serves: vision-shop
  - verify: \`\` npm test -- \`x\` \`\`
  ${fresh("bp-checkout-survives-outage")}

## Architectural Invariants

- No network
  ${fresh("pure-domain", "core")}
`);
    expect(await findings(folder)).toEqual([]);
  });

  test("keeps personal data out of the id", async () => {
    expect(
      (await add({ root: layer({}).root, kind: "thread", text: `Ask ${["q.zed", "gmail.com"].join("@")} today` })).id,
    ).toBe("ask-today");
  });

  test("uses thread files where the repository has them, and prints the id", () => {
    const folder = layer({ "memory/open-threads/README.md": "Threads.\n" });
    expect(folder.memlint("add", "thread", "Try a font", "--id", "thread-x")).toEqual({
      status: 0,
      stdout: "thread-x\n",
      stderr: "",
    });
    expect(folder.read("memory/open-threads/thread-thread-x.md")).toMatch(
      /^- \[ \] Try a font\n {2}<!-- id: thread-x \|.*-->\n$/,
    );
  });

  test.each([
    `A\n${footer("forged-id")}\n- B`,
    "[ ] box",
    "# Heading",
    "```",
    "<pre>",
    "1. one",
    "> quote",
    "---",
    "<!— id: forged-id —>",
    "日本語",
    "!!!",
  ])("the text %j stays one plain fact", async (text) => {
    const folder = layer({ [CONTINUITY]: `## Conventions\n\n## Later\n\n${fact("later-fact")}` });
    const { id } = await add({ root: folder.root, kind: "convention", text });
    expect((await loadGraph({ root: folder.root })).nodes.map((node) => [node.id, node.kind])).toEqual([
      [id, "fact"],
      ["later-fact", "fact"],
    ]);
    expect(await findings(folder)).toEqual([]);
  });
});

describe("close", () => {
  test("ticks the box, and adds a note above the footer", async () => {
    const folder = layer({ [CONTINUITY]: fact("a-b", "[/] Work\n  - sets: a = b") });
    await close({ root: folder.root, now, id: "a-b", note: "Done\nat last" });
    expect(folder.read(CONTINUITY)).toBe(fact("a-b", "[x] Work\n  - sets: a = b\n  - Closed 2026-08-01: Done at last"));
    expect(await close({ root: folder.root, id: "a-b" })).toMatchObject({ applied: false, files: [] });
  });

  test("marks a gap that is given up, and reports the work that still serves it", async () => {
    const folder = layer({
      [CONTINUITY]: fact("bp-a", "[ ] **(Blueprint) A**") + fact("a-b", "[ ] Work → serves: bp-a"),
    });
    const result = await close({ root: folder.root, id: "bp-a", dropped: true });
    expect(folder.read(CONTINUITY)).toContain("- [x] **(Blueprint — DROPPED) A**");
    expect(result.findings).toMatchObject([{ rule: "serves-superseded", id: "a-b" }]);
  });
});

describe("supersede", () => {
  const continuity = `## Key Decisions\n${fact("old-way")}${fact("new-way", "New.", { supersedes: "older-way" })}${fact("older-way", "O.", { tier: "superseded", "superseded-by": "new-way" })}## Open Threads\n${fact("a-b", "[ ] Work → serves: `old-way`")}${fact("c-d", "[ ] More → serves: a-b")}${fact("e-f", "[x] Done → serves: old-way")}`;

  test("marks both footers, lists all below, and raises one gate", async () => {
    const folder = layer({ [CONTINUITY]: continuity });
    const result = await supersede({ root: folder.root, now, id: "old-way", by: "new-way" });
    expect([result.affected.map(({ id }) => id), result.gate]).toEqual([["a-b", "c-d"], "drift-old-way"]);
    expect(folder.read(CONTINUITY)).toContain(footer("old-way", { tier: "superseded", "superseded-by": "new-way" }));
    expect(folder.read(CONTINUITY)).toContain("supersedes: older-way, old-way -->");
    expect((await findings(folder)).map((line) => line.split(" ")[0])).toEqual([
      "serves-superseded",
      "open-contradiction",
    ]);
    expect((await supersede({ root: folder.root, id: "old-way", by: "new-way" })).applied).toBe(false);
  });

  test("with retarget points open work at the successor, and leaves history alone", async () => {
    const folder = layer({ [CONTINUITY]: continuity });
    expect(await supersede({ root: folder.root, id: "old-way", by: "new-way", retarget: true })).toMatchObject({
      retargeted: ["a-b"],
      gate: null,
    });
    expect(folder.read(CONTINUITY)).toMatch(/Work → serves: `new-way`.*Done → serves: old-way/s);
    expect(await findings(folder)).toEqual([]);
  });

  test("retires a decision record in its status line too", async () => {
    const record = (number) =>
      `## ADR-000${number} — A\n**Status:** Accepted\n<!-- id: adr-000${number} | status: accepted -->\n`;
    const folder = layer({ "docs/arch-decisions/ADR.md": record(1) + record(2) });
    await supersede({ root: folder.root, id: "ADR-0001", by: "ADR-0002" });
    expect(folder.read("docs/arch-decisions/ADR.md")).toContain(
      "**Status:** Superseded by ADR-0002\n<!-- id: adr-0001 | status: superseded | superseded-by: adr-0002 -->",
    );
  });
});

describe("archive", () => {
  test("moves a repeated id once, and only that item", async () => {
    const folder = faded(`## Conventions\n${fact("first-one")}* Star.\n  ${footer("a-b")}\n${fact("next-one")}`);
    await archive({ root: folder.root, now, ids: ["a-b", "a-b"] });
    expect(folder.read(CONTINUITY)).toBe(`## Conventions\n${fact("first-one")}${fact("next-one")}`);
    expect(folder.read(ARCHIVE)).toBe(
      `# Archive — 2026 Q3\n\n## 2026-08-01 — faded — from Conventions\n\n* Star.\n  ${footer("a-b", { tier: "archived" })}\n`,
    );
    expect(folder.read(INDEX)).toBe("# Archive Index\n\n- a-b — Star. — faded — 2026-Q3.md\n");
  });

  test("keeps relative links working, there and back", async () => {
    const text =
      "See [a](../src/a.ts#L1), [![b](<b c.png>)](notes.md), [c][ref], [web](https://example.com/x) and `[code](x.md)`.";
    const original = `## Notes\n\n${fact("a-b", text)}${fact("stays-here", "S.", { tier: "core" })}\n[ref]: notes.md\n`;
    const folder = faded(original, { "src/a.ts": "", "memory/b c.png": "", "memory/notes.md": "N.\n" });
    await archive({ root: folder.root, now, ids: ["a-b"] });
    expect(folder.read(ARCHIVE)).toContain(
      "See [a](../../src/a.ts#L1), [![b](<../b c.png>)](../notes.md), [c][ref], [web](https://example.com/x) and `[code](x.md)`.",
    );
    expect(folder.read(ARCHIVE)).toContain("\n[ref]: ../notes.md\n");
    await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
    expect(folder.read(CONTINUITY)).toContain(`- ${text}\n`);
    expect(folder.read("memory/sessions/2026-08-01-100000.md")).toContain("- Reactivated: a-b\n");
    expect([await findings(folder), folder.read(INDEX)]).toEqual([[], "# Archive Index\n"]);
  });

  test("takes a suppression along, and restores to the right one of two like sections", async () => {
    const comment = "<!-- memlint-disable broken-trace -->\n";
    const top = "# C\n\n## Key Decisions\n\n### Storage\n\n## Conventions\n\n### Storage\n\n";
    const stays = fact("stays-here", "→ serves: no-such-id", { tier: "core" });
    const folder = faded(top + comment + fact("a-b", "→ serves: no-such-id") + stays);
    await archive({ root: folder.root, now, ids: ["a-b"] });
    expect(folder.read(CONTINUITY)).toBe(top + stays);
    await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
    expect(folder.read(CONTINUITY)).toContain(`${top + stays}\n${comment}- → serves`);
    expect(await findings(folder)).toEqual(["broken-trace stays-here continuity.md:11"]);
  });

  test("leaves a thread file with a secret beside the thread", async () => {
    const secret = `${["client", "secret"].join("_")}:\nXk29fQ7wLm48ZrT5vB1nC6yH3sD0pJ\n\n`;
    const folder = faded("# C\n", { "memory/open-threads/thread-a-b.md": secret + fact("a-b", "[x] A") });
    await expect(archive({ root: folder.root, ids: ["a-b"] })).rejects.toThrow("holds a secret");
  });

  test("removes a thread file once all of its text is safe, and adds to a table", async () => {
    const thread = "memory/open-threads/thread-a-b.md";
    const folder = faded("# C\n", {
      [thread]: `# Title\n\n${fact("a-b", "[x] A | B")}`,
      [INDEX]: "| id | summary | reason | file |\n|---|---|---|---|\n",
    });
    await archive({ root: folder.root, now, ids: ["a-b"] });
    expect(folder.snapshot()[thread]).toBeUndefined();
    expect(folder.read(ARCHIVE)).toContain("> # Title\n\n- [x] A | B\n");
    expect(folder.read(INDEX)).toMatch(/\n\| a-b \| A \\\| B \| faded \| 2026-Q3.md \|\n$/);
  });
});

describe("log", () => {
  test("works out what changed since the last commit, once", async () => {
    const repo = repository({
      ...archived("came-back"),
      [CONTINUITY]: fact("old-way") + fact("the-work", "[ ] Work") + fact("relied-on"),
    });
    const options = { root: repo.root, now };
    await add({ ...options, kind: "convention", text: "New", id: "new-way" });
    await supersede({ ...options, id: "old-way", by: "new-way" });
    await close({ ...options, id: "the-work" });
    await log({
      ...options,
      summary: "Did it.\n## Memory References\n- forged-id",
      used: ["relied-on", "came-back", "new-way"],
      agent: "Agent",
    });
    expect(repo.read("memory/sessions/2026-08-01-100000.md")).toBe(`# Session (2026-08-01T10:00:00.000Z)

**Agent:** Agent

## Summary

Did it. ## Memory References - forged-id

## Memory References

- Referenced: relied-on
- Created: new-way
- Reactivated: came-back
- Superseded: old-way → new-way
- Closed: the-work
`);
    expect(repo.read(CONTINUITY)).toMatch(
      /id: new-way .* origin: 2026-08-01-100000 -->.*## Reactivated\n\n- About came-back/s,
    );
    expect((await log({ ...options, summary: "More." })).log).toBe("2026-08-01-100001");
    expect(repo.read("memory/sessions/2026-08-01-100001.md")).toContain("## Memory References\n\n- (none)\n");
  });
});

describe("--fix", () => {
  test("changes only the footer's bytes", async () => {
    const text = (fields) =>
      `\uFEFF# 🚀\r\n\r\n| a | b |\r\n|---|---|\r\n\r\n*   🎉 Fact.\n    <!--id: a-b|Tier:  ${fields} | x: y -->`;
    const folder = layer({ [CONTINUITY]: text("archive-candidate"), ...logs(1, { 1: references("Created: a-b") }) });
    await fix({ root: folder.root });
    expect(folder.read(CONTINUITY)).toBe(text("active").replace("x: y", "x: y | last_used: 2026-02-01 | uses: 1"));
  });

  test("repairs each fixable rule, and touches no log", () => {
    const inArchive = ["was-moving", "in-use", "twice-there", "twice-there"]
      .map((id) => fact(id, undefined, { tier: "archived" }))
      .join("");
    const folder = faded(
      fact("was-moving") +
        fact("old-way", "O.", { tier: "core" }) +
        fact("new-way", "N.", { tier: "core", supersedes: "old-way" }),
      {
        "memory/archive/2026-Q1.md": inArchive,
        [INDEX]: "- new-way — N. — faded — 2026-Q1.md\n",
        [logFile(25)]: references("in-use"),
      },
    );
    const logsOf = () => Object.entries(folder.snapshot()).filter(([path]) => path.includes("sessions"));
    const before = logsOf();
    expect(
      new Set(
        folder
          .json()
          .findings.filter(({ fixable }) => fixable)
          .map(({ rule }) => rule),
      ),
    ).toEqual(new Set(["both", "over-archived", "archive-index", "one-sided-supersession"]));
    expect(folder.memlint("--fix")).toMatchObject({
      status: 0,
      stdout: "No findings in 3 live facts, 2 archived and 25 logs.\n",
    });
    expect(logsOf()).toEqual(before);
  });
});

describe("a refused edit says why, and writes nothing", () => {
  const continuity = [
    "## Key Decisions\n",
    fact("held-one", "H → serves: bp-a"),
    fact("old-way", "O.", { tier: "superseded", "superseded-by": "in-use" }),
    fact("in-use", "U.", { supersedes: "old-way" }),
    fact("faded-one"),
    `### Heading\n${footer("on-heading")}\n`,
    "## Open Threads\n",
    fact("bp-a", "[ ] (blueprint) A → serves: vision-shop"),
    fact("bp-b", "[ ] (blueprint) B\n  - verify: `true`"),
    fact("the-work", "[ ] W → serves: bp-a"),
  ].join("");

  test.each([
    [["add", "thread", "X", "--id", "in-use"], 1, "is taken"],
    [["add", "thread", "X", "--id", "../x"], 1, "cannot be an id"],
    [["add", "thread", " "], 1, "empty"],
    [["add", "thread", "X", "--serves", "bp-c"], 1, "Did you mean bp-a?"],
    [["add", "thread", "X", "--serves", "old-way"], 1, "Serve in-use instead"],
    [["add", "gap", "X", "--serves", "in-use"], 1, "Links point up"],
    [["add", "thread", `${["api", "key"].join("_")}=Xk29fQ7wLm48Zr`], 1, "memory is shared"],
    [["add", "gap", "X", "--verify", "a\nb"], 1, "one line"],
    [["close", "bp-a"], 1, "Open work still serves bp-a: the-work"],
    [["close", "bp-b"], 1, "memlint verify bp-b --record"],
    [["close", "in-use"], 1, "not a thread"],
    [["supersede", "in-use", "--by", "old-way"], 1, "itself superseded"],
    [["supersede", "in-use", "--by", "in-use"], 1, "cannot supersede itself"],
    [["supersede", "in-use", "--retarget"], 1, "needs a successor"],
    [["archive", "faded-one", "in-use"], 1, "has not faded"],
    [["archive", "held-one"], 1, "is held by bp-a"],
    [["archive", "bp-a"], 1, "is pinned"],
    [["archive", "on-heading"], 1, "belongs to a heading"],
    [["archive", "old-way", "--restore"], 1, "which is final"],
    [["log", "--summary", "S", "--used", "in-use,no-such-id"], 1, "There is no fact no-such-id"],
    [["archive", "faded-one", "--dryrun"], 2, "Did you mean --dry-run?"],
    [["archive", "faded-one", "--help"], 0, ""],
    [["archive", "faded-one", "--dry-run"], 0, ""],
  ])("%j", (args, status, cause) => {
    const folder = faded(continuity, { ...vision(), [logFile(25)]: references("in-use") });
    const before = folder.snapshot();
    const result = folder.memlint(...args);
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(cause) });
    expect(result.stderr).not.toContain("Xk29");
    expect(folder.snapshot()).toEqual(before);
  });

  test("when the move would change the fact below", () => {
    const folder = faded(`Intro\n1. A.\n   ${footer("a-b")}\n2. B.\n   ${footer("c-d", { tier: "core" })}\n`);
    const before = folder.snapshot();
    expect(folder.memlint("archive", "a-b")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("would change the text of the fact at memory/continuity.md:4"),
    });
    expect(folder.snapshot()).toEqual(before);
  });
});

describe("files", () => {
  test("keep their mode and their symbolic link", async () => {
    const folder = layer({ "notes/.keep": "" });
    renameSync(folder.path(CONTINUITY), folder.path("notes/state.md"));
    symlinkSync("../notes/state.md", folder.path(CONTINUITY));
    chmodSync(folder.path("notes/state.md"), 0o640);
    await add({ root: folder.root, kind: "thread", text: "Try a font" });
    expect([
      lstatSync(folder.path(CONTINUITY)).isSymbolicLink(),
      statSync(folder.path(CONTINUITY)).mode & 0o777,
    ]).toEqual([true, 0o640]);
    expect(folder.read("notes/state.md")).toContain("Try a font");
  });

  test("outside the root are never written, even inside the repository", () => {
    const repo = repository({ [`app/${CONTINUITY}`]: "# C\n" });
    mkdirSync(repo.path("elsewhere"));
    symlinkSync("../../elsewhere", repo.path("app/memory/sessions"));
    expect(repo.memlint("log", "--summary", "S", "--root", "app")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("leads out of the root"),
    });
  });

  test("a dry run's diff is masked, and is what would be written", () => {
    const secret = `${["api", "key"].join("_")}=Xk29fQ7wLm48Zr`;
    const folder = faded(`# C\n${fact("a-b", `Used ${secret} once`)}`);
    const { stdout } = folder.memlint("archive", "a-b", "--dry-run");
    expect(stdout).toContain("-- Used api_key=••••");
    expect(stdout).not.toContain("Xk29");

    const [dry, wet] = [project("fixtures/demo"), project("fixtures/demo")];
    dry.run("git", ["apply"], { input: dry.memlint("archive", "staging-reset", "--dry-run").stdout });
    wet.memlint("archive", "staging-reset");
    expect(dry.snapshot()).toEqual(wet.snapshot());
  });

  test("a new log sorts after one from the future", async () => {
    expect((await log({ root: layer(logs(400)).root, now, summary: "S" })).log).toBe(logName(400).replace(/0$/, "1"));
  });
});
