import { describe, expect, test } from "vitest";
import { mergeTexts } from "../../../src/write/merge/file.ts";
import { CONTINUITY, fact, footer } from "../../support/layer.ts";

const page = (decisions, threads = "") =>
  `# Continuity\n\n## Key Decisions\n\n${decisions}\n## Open Threads\n${threads && `\n${threads}`}`;
const [a, b, c, d] = ["fact-a", "fact-b", "fact-c", "fact-d"].map((id) => fact(id));
const merge = (base, ours, theirs, path = CONTINUITY) => mergeTexts(path, { base, ours, theirs });
const clean = (text) => ({ text, conflicts: 0 });
const conflict = (ours, theirs) => `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;

/** The sides in either order give `result`. */
function expectBothWays(base, one, other, result, path = CONTINUITY) {
  expect(merge(base, one, other, path)).toEqual(clean(result));
  expect(merge(base, other, one, path)).toEqual(clean(result));
}

describe("what either side added", () => {
  test("is kept whole, under its heading", () => {
    const thread = fact("ot-one", "[ ] One.");
    expect(merge(page(a), page(a + b), page(a + c, thread))).toEqual(clean(page(a + b + c, thread)));
  });

  test("fills an empty section, and keeps a loose list loose", () => {
    expect(merge("# C\n\n## A\n\n## B\n", `# C\n\n## A\n\n${a}\n## B\n`, `# C\n\n## A\n\n${b}\n## B\n`)).toEqual(
      clean(`# C\n\n## A\n\n${a}${b}\n## B\n`),
    );
    expect(merge(page(a), page(`${a}\n${b}`), page(`${a}\n${c}`))).toEqual(clean(page(`${a}\n${b}\n${c}`)));
  });

  test("stays above a subsection that the other side added", () => {
    expectBothWays(page(a), page(`${a}\n### Storage\n\n${b}`), page(a + c), page(`${a}${c}\n### Storage\n\n${b}`));
  });

  test("shares a heading that both added", () => {
    const withSection = (facts) => `${page(a)}\n## Conventions\n\n${facts}`;
    expect(merge(page(a), withSection(b), withSection(c))).toEqual(clean(withSection(b + c)));
  });

  test("follows a heading that was renamed, and keeps one that was removed", () => {
    const renamed = (text) => text.replace("Key Decisions", "Key Decisions of 2026");
    expectBothWays(page(a), renamed(page(a)), page(a + b), renamed(page(a + b)));
    expectBothWays(page(a), "# Continuity\n\n## Open Threads\n", page(a + b), page(b));
  });

  test("goes under the right one of two subsections with the same title", () => {
    const notes = (facts) => `### Notes\n\n${facts}`;
    expectBothWays(
      page(a, notes(b)),
      page(`${a}\n${notes(c)}`, notes(b)),
      page(a, notes(b + d)),
      page(`${a}\n${notes(c)}`, notes(b + d)),
    );
  });

  test("keeps its unindented footer, and the suppression comment above it", () => {
    const bare = `- Bare.\n${footer("fact-b")}\n`;
    const quiet = `<!-- memlint-disable overdue -->\n${a}`;
    expectBothWays(page(a), page(quiet), page(bare + a), page(bare + quiet));
  });

  test("includes text without an id, once if both added it", () => {
    expect(merge(page(a), page(a, "- [ ] Same.\n- [ ] Ours.\n"), page(a, "- [ ] Same.\n- [ ] Theirs.\n"))).toEqual(
      clean(page(a, "- [ ] Same.\n- [ ] Ours.\n- [ ] Theirs.\n")),
    );
  });
});

describe("bookkeeping never conflicts", () => {
  test("footers merge field by field", () => {
    const used = (fields) => page(fact("fact-a", "A.", fields));
    expectBothWays(
      used({}),
      used({ uses: 10, last_used: "2026-02-01", tier: "archive-candidate", owner: "api" }),
      used({ uses: 9, last_used: "2026-03-01", tier: "core" }),
      used({ uses: 10, last_used: "2026-03-01", tier: "core", owner: "api" }),
    );
  });

  test("a fact that one side reworded or moved, and the other used, has both changes", () => {
    const used = fact("fact-a", undefined, { uses: 2 });
    expectBothWays(page(a), page(fact("fact-a", "New.")), page(used), page(fact("fact-a", "New.", { uses: 2 })));
    expectBothWays(page(a + b), page(b, a), page(used + b), page(b, used));
  });

  test("a fact that one side archived, and the other only used or wrapped again, is gone", () => {
    expectBothWays(page(a + b), page(b), page(fact("fact-a", "About\n  fact-a.", { uses: 2 }) + b), page(b));
  });

  test("so is one that the other side superseded, since its successor records that", () => {
    const fields = { tier: "superseded", "superseded-by": "fact-c" };
    const old = fact("fact-a", "**Superseded by `fact-c`:** About fact-a.", fields);
    const heir = fact("fact-c", undefined, { supersedes: "fact-a" });
    expectBothWays(page(a + b), page(b), page(old + b + heir), page(b + heir));
  });

  test("the newer stamps are kept", () => {
    const state = (review, session) =>
      `## Project State\n\n- **last_session:** ${session}\n- **last_review:** ${review}\n`;
    const [early, late] = ["2026-02-01 | through 2026-02-01-090000", "2026-02-01 | through 2026-02-01-100000"];
    expectBothWays(
      state("(none yet)", "2026-01-01"),
      state(late, "2026-02-01 (one agent)"),
      state(early, "2026-02-02 | agent: another"),
      state(late, "2026-02-02 | agent: another"),
    );
    expectBothWays("# C\n", `# C\n\n${state(late, "x")}`, `# C\n\n${state(early, "x")}`, `# C\n\n${state(late, "x")}`);
  });

  test("facts inside one list item merge each on its own", () => {
    const group = (...facts) => page(`- Group\n${facts.join("").replace(/^(?=.)/gm, "  ")}`);
    const used = (id) => fact(id, undefined, { uses: 2 });
    expectBothWays(
      group(a, b, c),
      group(b, c),
      group(used("fact-a"), used("fact-b"), c, d),
      group(used("fact-b"), c, d),
    );
  });
});

describe("within one fact", () => {
  const thread = (box, ...notes) => fact("ot-one", [`[${box}] One.`, ...notes].join("\n  - "));
  const path = "memory/open-threads/thread-ot-one.md";

  test("a tick and the notes of both sides are kept", () => {
    expect(merge(thread(" "), thread("x", "Closed."), thread(" ", "Also this."), path)).toEqual(
      clean(thread("x", "Closed.", "Also this.")),
    );
  });

  test("changes to lines that lie apart merge", () => {
    const lines = (first, last) => page(fact("fact-a", `${first}\n  middle\n  ${last}`));
    expectBothWays(lines("one", "two"), lines("ONE", "two"), lines("one", "TWO"), lines("ONE", "TWO"));
  });

  test("a gate that two reviews raised names the subjects of both", () => {
    const gate = (list) => fact("ot-one", `[ ] Close stalled threads (due): close each: ${list}.`);
    expect(merge("", gate("`ot-a`, `ot-b`"), gate("`ot-b`, `ot-c`"), path)).toEqual(
      clean(gate("`ot-a`, `ot-b`, `ot-c`")),
    );
  });

  test("such a gate is closed only if a side closed it with all of those subjects", () => {
    const gate = (box, list) => fact("ot-one", `[${box}] Close stalled threads (due): close each: ${list}.`);
    const both = "`ot-a`, `ot-b`";
    expectBothWays("", gate("x", both), gate(" ", "`ot-a`"), gate("x", both), path);
    expectBothWays("", gate(" ", both), gate("x", "`ot-a`"), gate(" ", both), path);
  });

  test("what two sides made one fact supersede adds up", () => {
    const heir = (supersedes) => page(fact("fact-a", "A.", { supersedes }));
    expect(merge(heir(undefined), heir("old-b"), heir("old-c"))).toEqual(clean(heir("old-b, old-c")));
  });
});

describe("a conflict is marked around one fact, and has no winner", () => {
  const reworded = fact("fact-b", "Reworded.");
  test.each([
    ["reworded in two ways", fact("fact-b", "Other words.")],
    ["reworded and archived", ""],
    ["reworded and superseded", fact("fact-b", undefined, { tier: "superseded" })],
  ])("%s", (_, theirs) => {
    const added = fact("fact-e");
    expect(merge(page(a + b + c), page(a + reworded + c + added), page(a + theirs + c + d))).toEqual({
      text: page(a + conflict(reworded, theirs) + c + added + d),
      conflicts: 1,
    });
  });

  test.each([
    ["one id for two new facts", "", fact("fact-b", "One."), fact("fact-b", "Two.")],
    [
      "two successors",
      b,
      fact("fact-b", undefined, { "superseded-by": "new-a" }),
      fact("fact-b", undefined, { "superseded-by": "new-b" }),
    ],
    ["made core and archived", b, fact("fact-b", undefined, { tier: "core" }), ""],
    ["text without an id", "- Use tabs.\n", "- Use two spaces.\n", "- Use four spaces.\n"],
    ["two different secrets", b, fact("fact-b", "password=Zq8vT3nKx7Lw"), fact("fact-b", "password=Hb5mR9cYd2Pf")],
  ])("%s", (_, base, ours, theirs) => {
    expect(merge(page(a + base), page(a + ours), page(a + theirs))).toEqual({
      text: page(a + conflict(ours, theirs)),
      conflicts: 1,
    });
  });

  test("a conflict between two common ancestors hides none between the sides", () => {
    const [one, two] = [fact("fact-a", "One."), fact("fact-a", "Two.")];
    const base = page(`<<<<<<<<< ours\n${one}=========\n${two}>>>>>>>>> theirs\n`);
    expect(merge(base, page(one), page(two))).toEqual({ text: page(conflict(one, two)), conflicts: 1 });
  });
});

describe("the archive", () => {
  test("a fact that both archived is there once", () => {
    const archive = (day, facts) => `\n## 2026-02-0${day} — faded\n\n${facts}`;
    const path = "memory/archive/2026-Q1.md";
    expect(merge("", `# Q1\n${archive(1, a)}`, `# Q1\n${archive(2, a)}${archive(3, b)}`, path)).toEqual(
      clean(`# Q1\n${archive(1, a)}${archive(3, b)}`),
    );
  });

  test.each([
    ["a list", "# Index\n\n", (id) => `- ${id} — Text. — faded — 2026-Q1.md\n`],
    ["a table", "| id | summary | reason |\n|---|---|---|\n", (id) => `| ${id} | Text. | faded |\n`],
  ])("an index that is %s gains and loses lines by id", (_, top, line) => {
    const index = (...names) => top + names.map((name) => line(`fact-${name}`)).join("");
    const path = "memory/archive/INDEX.md";
    expect(merge(index("a"), index("b", "c"), index("a", "c", "d"), path)).toEqual(clean(index("b", "c", "d")));
    expect(merge(index("a", "b"), index("b"), index("a", "b", "d"), path)).toEqual(clean(index("b", "d")));
  });
});

test("two logs with one name are both kept, in the same order on either side", () => {
  const path = "memory/sessions/2026-02-01-090000.md";
  const { text } = merge("", "# One\n", "# Two\n", path);
  expect(text).toMatch(/^# One\n\n<!--.*-->\n\n# Two\n$/);
  expectBothWays("", "# One\n", "# Two\n", text, path);
  expectBothWays("", text, "# Two\n", text, path);
});

test("line ends, a byte order mark, front matter and no-break spaces stay", () => {
  const saved = (facts) => `\uFEFF---\ntitle: x\n---\n\nA\u00a0b.\n\n${page(facts)}`.replaceAll("\n", "\r\n").trimEnd();
  expect(merge(saved(a), saved(a + b), saved(a + c))).toEqual(clean(saved(a + b + c)));
});

test("a merge that would hide a fact in an open fence is refused", () => {
  expect(() => merge(a, `${a}\n\`\`\`\nopen\n`, a + b)).toThrow("because of how its Markdown is laid out");
});

describe("a gate", () => {
  const gate = (box, ...losses) =>
    page(a, fact("guard-a", [`[${box}] (human gate) **Agree.**`, ...losses].join("\n  - ")));
  const [one, two] = ["forbid: `a`", "forbid: `b`"].map(
    (claim) => `fact-a was weakened: ${claim} is no longer checked.`,
  );

  test.each([
    ["both sides raised lists both losses", page(a), gate(" ", one), gate(" ", two)],
    ["both sides raised stays open unless both closed it", page(a), gate("x", one), gate(" ", two)],
    ["one side closed stays open for what the other added", gate(" ", one), gate("x", one), gate(" ", one, two)],
  ])("that %s", (_, base, ours, theirs) => expect(merge(base, ours, theirs)).toEqual(clean(gate(" ", one, two))));

  test("that one side closed with all that it lists stays closed", () => {
    expectBothWays(gate(" ", one), gate("x", one, two), gate(" ", one, two), gate("x", one, two));
  });
});

test("a link that followed its thread to the archive is no rewording", () => {
  const linking = (word, target) => page(fact("fact-a", `${word} [it](${target}).`));
  const [file, archived] = ["open-threads/thread-a-b.md", "archive/2026-Q1.md#a-b"];
  expectBothWays(linking("See", file), linking("See", archived), linking("Read", file), linking("Read", file));
  expect(merge(linking("See", file), linking("See", "archive/2026-Q1.md#c-d"), linking("Read", file)).conflicts).toBe(
    1,
  );
});
