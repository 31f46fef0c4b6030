import { describe, expect, test } from "vitest";
import { lint } from "../../../src/index.ts";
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
} from "../../support/layer.ts";
import { repository } from "../../support/project.ts";

/** A fact that is overdue unless the newest of 30 logs, whose text is given, uses it. */
const isUsedBy = async (log, id = "old-fact", others = "") => {
  const found = await findings({ ...NO_RITUALS, [CONTINUITY]: fact(id) + others, ...logs(30, { 30: log }) });
  return !found.includes(`overdue ${id} continuity.md:1`);
};

describe("what counts as a use", () => {
  test.each([
    ["the canonical form", references("Referenced: old-fact")],
    ["no label", references("`old-fact` (referenced)")],
    ["an unusual label", references("**Relied on:** old-fact")],
    ["a wrapped line", references("Referenced: a-b,\n  old-fact")],
    ["prose in parentheses", references("Referenced: a-b (it builds on old-fact)")],
    ["a paragraph", "## Memory References\n\nWe leaned on old-fact.\n"],
    ["a heading in another case, level and ending", "### memory references (addendum)\n- old-fact\n"],
    ["an underlined heading", "Memory References\n---\n- old-fact\n"],
    ["a second section", `${references("(none)")}\n## Later\n\n${references("Referenced: old-fact")}`],
    ["a subheading", "## Memory References\n### Used\n- old-fact\n"],
    ["a section below a fence that is never closed", `\`\`\`sh\nnpm test\n\n${references("Referenced: old-fact")}`],
    [
      "a list after an Archived list and a paragraph",
      "## Memory References\nArchived:\n- x-y\n\nAlso these.\n\n- old-fact\n",
    ],
    [
      "an entry with its own label under an Archived paragraph",
      "## Memory References\nArchived:\n- x-y\n- Referenced: old-fact\n",
    ],
    ["a second label in an Archived item", references("Archived: none; Referenced: old-fact")],
    ["Chinese prose that touches the id", references("使用了old-fact的规则")],
    ["a table", "## Memory References\n\n| id | how |\n|---|---|\n| old-fact | read |\n"],
  ])("%s does", async (_, log) => expect(await isUsedBy(log)).toBe(true));

  test.each([
    ["prose that names the heading", "See `## Memory References` below.\n\n## Notes\n- Referenced: old-fact\n"],
    ["a Memory Review block", "## Memory Review\n- Referenced: old-fact\n\n## Memory References\n- (none)\n"],
    ["the section after the references", `${references("(none)")}\n## Next\n- old-fact\n`],
    ["an Archived entry", references("Archived: old-fact")],
    ["a Swept entry with nested ids", references("**SWEPT threads:**\n  - old-fact")],
    ["a list under an Archived paragraph", "## Memory References\n\nArchived:\n- old-fact\n"],
    ["an Archived line inside another item", references("Referenced: none\n  Archived: x-y, old-fact")],
    ["a longer id", references("Referenced: old-fact-v2")],
    ["a quoted section in a fence", "```md\n## Memory References\n- old-fact\n```\n"],
    ["a quoted footer", `Added ${footer("old-fact")}\n`],
  ])("%s does not", async (_, log) => expect(await isUsedBy(log)).toBe(false));

  test("only the longer of two ids is used", async () => {
    const continuity = fact("retry-backoff") + fact("retry-backoff-v2");
    const found = await findings({
      ...NO_RITUALS,
      [CONTINUITY]: continuity,
      ...logs(30, { 30: references("Referenced: retry-backoff-v2") }),
    });
    expect(found).toEqual(["overdue retry-backoff continuity.md:1"]);
  });

  test("a one-word id counts only in list position, and a dotted one in full", async () => {
    expect(await isUsedBy(references("Referenced: cache"), "cache")).toBe(true);
    expect(await isUsedBy(references("Referenced: a-b (the cache is warm)"), "cache")).toBe(false);
    expect(await isUsedBy(references("Referenced: a-b (see release-4.6.2.)"), "release-4.6.2")).toBe(true);
    expect(await isUsedBy(references("Referenced: release-4.6.21"), "release-4.6.2")).toBe(false);
  });

  test("composed and decomposed spellings are one id", async () => {
    const id = "größe-prüfen";
    expect(await isUsedBy(references(`Referenced: ${id.normalize("NFD")}`), id)).toBe(true);
    const twice = await findings({ [CONTINUITY]: fact(id) + fact(id.normalize("NFD")) });
    expect(twice).toContain(`duplicate-id ${id} continuity.md:4`);
  });
});

describe("what brings a fact back from the archive", () => {
  const after = (log, reason) =>
    findings({
      ...archived("old-fact", {}, reason),
      [CONTINUITY]: fact("live-fact", "Live.", { tier: "core" }),
      ...log,
    });
  const BACK = ["over-archived old-fact archive/2026-Q1.md:5"];

  test.each([
    "Referenced: old-fact",
    "`old-fact` — still true",
    "Used: live-fact / **old-fact**",
    "live-fact + [[old-fact]]",
    "Referenced: live-fact; old-fact (again)",
    "old-fact: needed",
    "Referenced: live-fact, old-fact.",
  ])("the declaration in %j does", async (entry) =>
    expect(await after(logs(1, { 1: references(entry) }))).toEqual(BACK),
  );

  test.each([
    references("Referenced: live-fact (it replaced old-fact last spring)"),
    references("Referenced: live-fact (first, old-fact, then this)"),
    references("Referenced: live-fact, and old-fact was mentioned"),
    references("Archived: old-fact"),
    "## Memory Review\n- Archived: 1, old-fact\n",
    "## Memory References\n\nReferenced: old-fact\n",
  ])("%j does not", async (log) => expect(await after(logs(1, { 1: log }))).toEqual([]));

  test("one archived as completed stays until a later log declares it", async () => {
    const declared = references("Referenced: old-fact");
    expect(await after({ [logFile(9)]: declared }, "completed")).toEqual([]);
    expect(await after({ [logFile(11)]: declared }, "completed")).toEqual(BACK);
  });

  test("the window's last log counts, and the next does not", async () => {
    const at = (count) => after({ ...NO_RITUALS, ...logs(count, { 1: references("old-fact") }) });
    expect([await at(21), await at(22)]).toEqual([BACK, []]);
  });
});

describe("who owns a footer", () => {
  const old = (continuity) => findings({ ...NO_RITUALS, [CONTINUITY]: continuity, ...logs(30) });

  test.each([
    ["a nested plain bullet", `- [ ] Open.\n  - detail\n    ${footer("a-b")}\n`],
    ["a wrapped line that starts with a plus", `- [ ] Open, with this\n  + that.\n  ${footer("a-b")}\n`],
    ["an unindented footer", `- [x] Other.\n- [ ] Open.\n${footer("a-b")}\n`],
    ["an unindented footer after a blank line", `1. [ ] Open.\n\n${footer("a-b")}\n`],
    ["a footer on the same line", `* [ ] Open, with \`code\`. ${footer("a-b")}\n`],
    ["a footer that a formatter indented", `- [ ] Open.\n\n      ${footer("a-b")}\n`],
    [
      "a wrapped footer with keys in any case",
      "- [ ] Open.\n  <!-- ID: a-b | Created: 2026-01-01 |\n  TIER: active -->\n",
    ],
    [
      "several footers in one item",
      `- Group\n  - [ ] Open.\n    ${footer("a-b")}\n  - [ ] Also.\n    ${footer("c-d")}\n`,
    ],
  ])("an open thread with %s is pinned", async (_, continuity) => {
    const { root } = layer({ ...NO_RITUALS, [CONTINUITY]: continuity, ...logs(30) });
    const { summary, findings: found } = await lint({ root });
    expect([summary.live > 0, found]).toEqual([true, []]);
  });

  test("a closed thread with a nested open box is closed", async () => {
    expect(await old(`- [x] Done.\n  - [ ] Maybe later.\n  ${footer("a-b")}\n`)).toEqual([
      "overdue a-b continuity.md:1",
    ]);
  });

  test("footers in code are examples", async () => {
    expect(await old(`> Like \`${footer("a-b")}\`.\n\n\`\`\`\n${fact("c-d")}\`\`\`\n`)).toEqual([]);
  });

  test.each(["  ", ""])("an unclosed footer indented by %j is one finding, and hides nothing", async (indent) => {
    const continuity = `- One.\n${indent}<!-- id: a-b | created: 2026-01-01\n${fact("c-d")}\n${fact("e-f")}`;
    expect(await old(continuity)).toEqual([
      "malformed-footer a-b continuity.md:2",
      "overdue c-d continuity.md:3",
      "overdue e-f continuity.md:6",
    ]);
  });

  test.each([
    ["a repeated key", "<!-- id: a-b | uses: 1 | uses: 2 -->", "sets uses twice"],
    ["a negative count", "<!-- id: a-b | uses: -1 -->", "whole number"],
    ["an unknown tier", "<!-- id: a-b | tier: hot -->", "The tiers are"],
    ["no separators", "<!-- id: a-b created: 2026-01-01 -->", "put | between fields"],
    ["smart dashes", "<!— id: a-b —>", "typographic dash"],
    ["an open comment above it", `<!-- note\n  ${footer("a-b")}`, "hides it"],
    ["an open fence above it", `\`\`\`\n  ${footer("a-b")}`, "never closed"],
  ])("a footer with %s gets a message that names the cause", async (_, written, cause) => {
    const { findings: found } = await lint({ root: layer({ [CONTINUITY]: `- One.\n  ${written}\n` }).root });
    expect(found).toMatchObject([{ rule: "malformed-footer", line: 2, message: expect.stringContaining(cause) }]);
  });
});

describe("decay", () => {
  test("a fact that no log uses ages from its origin, else from its date", async () => {
    const continuity = fact("by-date") + fact("by-origin", "B.", { origin: `sessions/${logName(10)}.md` });
    expect(await findings({ ...NO_RITUALS, [CONTINUITY]: continuity, ...logs(30) })).toEqual([
      "overdue by-date continuity.md:1",
    ]);
  });

  test("logs earlier on the day of the last review are not new", async () => {
    const day = Object.fromEntries(
      [10, 11, 17, 18].map((hour) => [`memory/sessions/2026-06-15-${hour}2641.md`, "Work.\n"]),
    );
    const since = async (stamp) => {
      const { root } = layer({
        ...day,
        "memory/decay-policy.md": "- review_every: 1\n",
        [CONTINUITY]: `## Project State\n- **last_review:** ${stamp}\n`,
      });
      return (await lint({ root })).findings[0]?.message.match(/\d+/)[0];
    };
    expect(await since("2026-06-15 (through 2026-06-15-172641.md)")).toBe("1");
    expect(await since("2026-06-15 | 2026-06-15-112641.md (then 2026-06-15-182641)")).toBe("2");
    expect(await since("2026-06-15")).toBeUndefined();
    expect(await since("(none yet)")).toBe("4");
  });

  test("INDEX.md and README.md are not logs, and strays are ignored", async () => {
    const strays = [
      "sessions/INDEX.md",
      "sessions/README.md",
      ".DS_Store",
      "._continuity.md",
      "continuity.md~",
      "sessions/.#x.md",
      "diagram.png",
    ];
    const files = Object.fromEntries(
      strays.map((name) => [`memory/${name}`, /README|INDEX/.test(name) ? "Text.\n" : Buffer.from([0xff, 0, 0xfe])]),
    );
    const result = await lint({
      root: layer({ ...NO_RITUALS, ...files, [CONTINUITY]: fact("a-b"), ...logs(20) }).root,
    });
    expect([result.summary.sessions, result.findings]).toEqual([20, []]);
  });

  test("core facts and open threads do not count as bloat", async () => {
    const facts = (pinned) =>
      Array.from({ length: 31 }, (_, at) =>
        fact(
          `fact-${at}`,
          at < pinned / 2 ? "[ ] Open." : "A.",
          at < pinned && at >= pinned / 2 ? { tier: "core" } : {},
        ),
      ).join("");
    expect(await findings({ [CONTINUITY]: facts(10) })).toEqual([]);
    expect(await findings({ [CONTINUITY]: facts(0) })).toEqual(["continuity-bloat - continuity.md:1"]);
  });

  test("a pinned thread keeps its tier", async () => {
    const files = { ...NO_RITUALS, ...logs(15, { 1: references("a-b") }) };
    expect(await findings({ ...files, [CONTINUITY]: fact("a-b", "[ ] Open.", { tier: "working" }) })).toEqual([]);
    expect(await findings({ ...files, [CONTINUITY]: fact("a-b", "[x] Done.", { tier: "working" }) })).toEqual([
      "stale-metadata a-b continuity.md:2",
    ]);
  });

  test.each([
    [4, 1, "working"],
    [5, 1, "active"],
    [9, 1, "active"],
    [10, 1, "archive-candidate"],
    [21, 1, "archive-candidate"],
    [2, 2, "active"],
  ])("after %i logs, of which the first %i use it, a fact is %s", async (count, uses, tier) => {
    const used = Object.fromEntries([1, 2].slice(0, uses).map((day) => [day, references("a-b")]));
    expect(
      await findings({
        ...NO_RITUALS,
        [CONTINUITY]: fact("a-b", "A.", { created: "2026-02-01", tier }),
        ...logs(count, used),
      }),
    ).toEqual([]);
  });

  test("unfinished work and standing claims hold old facts", async () => {
    const continuity = [
      "## Key Decisions\n",
      fact("for-open-gap", "A. → serves: bp-open"),
      fact("for-closed-gap", "B. → serves: bp-closed"),
      fact("served-far"),
      fact("served-near", "C. → serves: served-far"),
      fact("with-claim", "D.\n  - sets: a = b"),
      fact("with-record"),
      "## Open Threads\n",
      fact("bp-open", "[ ] (blueprint) E."),
      fact("bp-closed", "[x] (blueprint) F."),
      "- [ ] Work. → serves: served-near\n",
    ].join("");
    const records = {
      "docs/arch-decisions/ADR.md": "## ADR-0001 — A\n**Status:** Accepted (amended) · **Formalizes:** with-record\n",
    };
    const found = await findings({ ...NO_RITUALS, ...records, [CONTINUITY]: continuity, ...logs(30) });
    expect(found.map((line) => line.split(" ").slice(0, 2).join(" "))).toEqual([
      "overdue for-closed-gap",
      "overdue bp-closed",
    ]);
  });

  test("a setting in a comment or in prose sets nothing", async () => {
    const policy =
      "Once archive_window: 4.\n\n# was archive_window: 5\n<!-- - archive_window: 6 -->\n- archive_window: 20  # not 7\n- review_every: 99\n";
    const at = (count) => findings({ "memory/decay-policy.md": policy, [CONTINUITY]: fact("a-b"), ...logs(count) });
    expect([await at(20), await at(21)]).toEqual([[], ["overdue a-b continuity.md:1"]]);
  });

  test.each([
    "- archive_window: 2.5",
    "- archive_window: 5",
    "- review_every: 5\n- review_every: 6",
    "## Auto-core\n- enabled: maybe",
  ])("the policy %j is an error", async (policy) => {
    expect(await findings({ "memory/decay-policy.md": policy })).toEqual([expect.stringMatching(/^malformed-policy/)]);
  });

  test("only the bare label records a supersession", async () => {
    const after = (entry) =>
      findings({
        [CONTINUITY]: fact("a-b", "A.", { tier: "core" }) + fact("c-d", "B.", { tier: "core" }),
        ...logs(1, { 1: references(entry) }),
      });
    for (const entry of [
      "**Superseded:** `a-b` → `c-d`",
      "Superseded: a-b (invalidated)",
      "Superseded: a-b (too slow) -> c-d",
    ]) {
      expect(await after(entry)).toEqual(["one-sided-supersession a-b continuity.md:2"]);
    }
    for (const entry of ["Superseded (partial): a-b → c-d", "Superseded: a-b", "Referenced: a-b → c-d"])
      expect(await after(entry)).toEqual([]);
  });

  test("an open thread is stale only past its window", async () => {
    const at = (count) => findings({ ...NO_RITUALS, [CONTINUITY]: fact("a-b", "[ ] Open."), ...logs(count) });
    expect([await at(40), await at(41)]).toEqual([[], ["thread-stale a-b continuity.md:1"]]);
  });

  test("an unknown id in a log up to the last review is history", async () => {
    const log = references("no-such-id");
    const continuity = `## Project State\n- **last_review:** through ${logName(1)}\n`;
    expect(await findings({ [CONTINUITY]: continuity, ...logs(2, { 1: log, 2: log }) })).toEqual([
      `unknown-reference - sessions/${logName(2)}.md:6`,
    ]);
  });

  test("only id-like words are unknown references", async () => {
    const log = references("Created: none", "re-verified: 2026-02-01-090000, decay-policy.md, Follow-Up, no-such-id");
    expect((await lint({ root: layer(logs(1, { 1: log })).root })).findings).toMatchObject([
      { message: expect.stringContaining("no-such-id") },
    ]);
  });
});

describe("merges and damage", () => {
  test("an underlined heading and a quoted conflict are no conflict", async () => {
    expect(await findings({ [CONTINUITY]: "Title\n=======\n\n```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n" })).toEqual([]);
  });

  test("a real conflict is one finding, in any memory file", async () => {
    const conflict = (body) => `# Title\n<<<<<<< HEAD\n${body}=======\n${body}>>>>>>> other\n`;
    expect(
      await findings({
        "memory/archive/INDEX.md": conflict("- a-b — A — faded\n"),
        [CONTINUITY]: conflict(fact("c-d")),
      }),
    ).toEqual(["conflict-marker - archive/INDEX.md:2", "conflict-marker - continuity.md:2"]);
  });

  test("what git merges cleanly is still caught", async () => {
    const middle = "- **a:** 1\n- **b:** 2\n- **c:** 3\n";
    const text = (top, bottom, first, last) =>
      `## Project State\n${top}${middle}${bottom}\n## A\n${first}\n${middle}\n## B\n${last}`;
    const stamp = "- **last_review:** 2026-01-01\n";
    const repo = repository({ [CONTINUITY]: text("", "", "", "") });
    repo.git("checkout", "-qb", "other");
    repo.write({ [CONTINUITY]: text(stamp, "", fact("a-b"), "") });
    repo.commit();
    repo.git("checkout", "-q", "main");
    repo.write({ [CONTINUITY]: text("", stamp, "", fact("a-b")) });
    repo.commit();
    repo.git("merge", "-q", "other");
    expect(await findings(repo)).toEqual([
      "duplicate-state-key - continuity.md:6",
      "duplicate-id a-b continuity.md:18",
    ]);
  });

  test.each(["", " \n\n", "\uFEFF"])("a continuity.md or manifest of %j is an error", async (empty) => {
    expect(await findings({ [CONTINUITY]: empty, ".agent/version.md": empty })).toEqual([
      "version-manifest - .agent/version.md:1",
      "unreadable-file - continuity.md:1",
    ]);
  });

  test.each([
    ["UTF-16", Buffer.from("\uFEFF- A\n", "utf16le")],
    ["UTF-16 without a mark", Buffer.from("- A\n", "utf16le")],
    ["Latin-1", Buffer.from("- größe\n", "latin1")],
  ])("a log in %s is one error that says what to do, and fades nothing", async (_, bytes) => {
    const { root } = layer({ ...NO_RITUALS, [CONTINUITY]: fact("a-b"), ...logs(30, { 30: bytes }) });
    expect((await lint({ root })).findings).toMatchObject([
      { rule: "unreadable-file", message: expect.stringContaining("Save it as UTF-8") },
    ]);
  });
});

describe("the same layer, saved another way", () => {
  const files = {
    ...vision(),
    "memory/decay-policy.md": "# Policy\n\n- review_every: 2\n",
    [CONTINUITY]: `# C\n\n## Project State\n\n- **last_review:** (none yet)\n\n## Open Threads\n\n${fact("bp-a", "[ ] (blueprint) A. → serves: vision-shpo")}${fact("bp-b", "[ ] (blueprint) B.")}`,
    ...logs(2, { 2: references("Referenced: bp-a, bp-unheard-of") }),
  };
  const expected = (shift) => [
    `review-overdue - continuity.md:${5 + shift}`,
    `broken-trace bp-a continuity.md:${9 + shift}`,
    `orphan-gap bp-b continuity.md:${11 + shift}`,
    `unknown-reference - sessions/${logName(2)}.md:${6 + shift}`,
  ];

  test.each([
    ["clean", (text) => text, 0],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n"), 0],
    ["a byte order mark", (text) => `\uFEFF${text}`, 0],
    ["star bullets", (text) => text.replace(/^- /gm, "* "), 0],
    ["tabs", (text) => text.replace(/^- /gm, "-\t").replace(/^ {2}/gm, "\t"), 0],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00a0"), 0],
    ["trailing spaces", (text) => text.replaceAll("\n", "  \n"), 0],
    ["no final newline", (text) => text.trimEnd(), 0],
    ["front matter", (text) => `---\ntitle: x\ntags:\n- [ ] a\n---\n${text}`, 5],
  ])("%s", async (_, save, shift) => {
    expect(await findings(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])))).toEqual(
      expected(shift),
    );
  });
});
