import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { describe, expect, test } from "vitest";
import { roleOf } from "../../../src/core/model/layout.ts";
import { parseFile } from "../../../src/core/parse/file.ts";
import { add, applyReview, close, lint } from "../../../src/index.ts";
import remarkMemlint from "../../../src/remark.ts";
import { CONTINUITY, fact, footer, layer, logFile, logs, references } from "../../support/layer.ts";
import { repository } from "../../support/project.ts";

const pieces = new Map();
const parse = (text, path = CONTINUITY) =>
  parseFile(path, roleOf(path), text, (key, read) => pieces.get(key) ?? pieces.set(key, read()).get(key));
const factOf = (text) => parse(fact("a-b", text)).facts[0];
const linksOf = (text) => factOf(text).serves?.map(({ id, meant }) => `${id} ${meant}`);
const logOf = (...entries) => parse(references(...entries), logFile(1)).log;
const declared = (...entries) => logOf(...entries).declarations.map(({ label, id }) => `${label} ${id}`);
const long = "word ".repeat(3000);

describe("after a formatter", () => {
  const format = (text, ...plugins) => {
    const processor = unified().use(remarkParse).use(remarkStringify).use(plugins);
    return processor.stringify(processor.parse(text));
  };
  const text =
    fact("bp-a", "[ ] (blueprint) Open, as [[c-d]] says. → serves: [[vision-shop]]") +
    fact("c-d", "[x] Done.") +
    fact("e-f", "[~] Half done.");

  test("with no GFM, threads, tags and links mean the same", () => {
    const meaning = ({ facts, references }) => [
      facts.map(({ id, kind, box, serves }) => [id, kind, box.mark, serves?.map(({ id, meant }) => [id, meant])]),
      references.map(({ target }) => target),
    ];
    expect(format(text)).toContain("* \\[ ] ");
    expect(meaning(parse(format(text)))).toEqual(meaning(parse(text)));
  });

  test("with memlint/remark, no box is escaped and tildes stay prose", () => {
    expect(format("- [ ] Takes ~5 ms to 9 ms~.\n", remarkMemlint)).toBe("* [ ] Takes \\~5 ms to 9 ms\\~.\n");
  });

  test.each([
    ["\\[ ]", "\\[x]"],
    ["\\[ \\]", "\\[x\\]"],
    ["\\[\\~]", "\\[x]"],
    ["[  ]", "[x]"],
    ["［ ］", "［x］"],
  ])("the box %s can be ticked", async (open, ticked) => {
    const project = layer({ [CONTINUITY]: fact("a-b", `${open} Work.`) });
    await close({ root: project.root, id: "a-b" });
    expect(project.read(CONTINUITY)).toContain(`- ${ticked} Work.`);
    expect(parse(project.read(CONTINUITY)).facts).toMatchObject([{ title: "Work.", box: { mark: "x" } }]);
  });

  test.each(["☐ Work.", "⬜ Work.", "**[ ]** Work.", "**[ ] Work.**", "`[ ]` Work.", "Work:\n  - ☐ Step."])(
    "%j is not archived as faded",
    async (open) => {
      const facts = fact("a-b", open) + fact("c-d", "☑ Work.") + fact("e-f", "**[x]** Work.");
      const project = layer({ [CONTINUITY]: facts, ...logs(30) });
      await applyReview({ root: project.root });
      expect(
        parse(project.read(CONTINUITY))
          .facts.map(({ id }) => id)
          .filter((id) => /^\w-\w$/.test(id)),
      ).toEqual(["a-b"]);
    },
  );

  test("a new fact whose words start with a box is no thread", async () => {
    const project = layer({});
    await add({ root: project.root, kind: "decision", text: "[x] marks a closed thread." });
    expect(parse(project.read(CONTINUITY)).facts).toMatchObject([
      { title: "[x] marks a closed thread.", box: undefined },
    ]);
  });
});

describe("settings", () => {
  const read = (text) => {
    const { policy, problems = [] } = parse(text, "memory/decay-policy.md");
    return problems.length > 0 ? problems.map(({ message }) => message) : policy;
  };

  test.each([
    "archive_window: 50",
    "Some prose first.\narchive_window = 50\nMore prose.",
    "archive_window: 50\n---",
    "> archive\\_window: 50",
    "---\ntitle: Policy\narchive_window: '50'\n---\n# Policy",
    "| Setting | Value |\n|---|---|\n| `archive_window` | **50** |",
    "Setting | Default | Ours\n-|-|-\narchive_window | 20 | 50",
    "```yaml\narchive_window: 50 # long\n```",
    "- **Archive window:** 50 sessions",
    "- archiveWindow: 50 (we are slow)",
    "- archive_window：５０",
    "- archive_window:\n  50",
    "- archive_window: ~~20~~ 50 <!-- was 20 -->",
    "- archive_window: 50\n\nFor example:\n\n```\narchive_window: 90\n```",
    "- archive_window: 50\n\narchive_window: how long a fact stays.\n\n| Key | Default |\n|-|-|\n| archive_window | 20 |",
    "- archive_window: 50\n# archive_window: 9\n<!-- archive_window: 9 -->",
  ])("are read from %j", (text) => expect(read(text)).toEqual({ archive_window: 50 }));

  test.each(["## Auto-core\nenabled: yes", "---\nauto_core:\n  enabled: true\n---", "auto-core: on"])(
    "turn Auto-core on with %j",
    (text) => expect(read(text)).toEqual({ enabled: true }),
  );

  test.each([
    ["archive_window: 50 days", 'archive_window is "50 days"'],
    ["| a | b |\n|-|-|\n| archive_window | 2.5 |", 'archive_window is "2.5"'],
    ["archive_windw: 50", "Did you mean archive_window?"],
    ["---\narchive_window: 50\n---\n- archive_window: 60", "60 here and 50 on line 2"],
  ])("name the fault in %j", (text, message) => expect(read(text)).toEqual([expect.stringContaining(message)]));
});

describe("length changes no meaning", () => {
  test.each([
    ["a long note", long],
    ["nested parentheses", "see (a (b))"],
    ["a parenthesis in code", "no `fetch(` here"],
  ])("of a tag with %s", (_, note) => {
    expect(factOf(`[x] (blueprint — ${note} — DROPPED) Title.`)).toMatchObject({
      kind: "gap",
      dropped: true,
      title: "Title.",
    });
  });

  test.each([
    `→ serves: c-d (${long}(more)), e-f`,
    `→ serves: ~~${long.trim()}~~ → c-d, e-f`,
    `→ serves: [[c-d|${long}]], [e-f](https://example.com/${"a".repeat(900)})`,
    `→${" ".repeat(99)}serves:${" ".repeat(99)}c-d, e-f`,
  ])("of links (%#)", (text) => expect(linksOf(text)).toEqual(["c-d certain", "e-f certain"]));

  test("of a footer, or of the comments above it", () => {
    const text = `- Fact.\n\n${"<!-- note -->\n\n".repeat(99)}<!--${" ".repeat(99)}id: a-b | note: ${long} | tier: core -->`;
    expect(parse(text).facts).toMatchObject([{ id: "a-b", line: 1, footer: { tier: "core" } }]);
  });

  test("of a label in a log", () => {
    expect(declared(`Referenced: a-b; Archived (${long}): c-d`)).toEqual(["referenced a-b"]);
  });

  test("of a stamp", () => {
    const { state } = parse(`## Project State\n\n- **last_review:** 2026-01-02 ${long} through 2026-01-02-030405`);
    expect(state[0].value).toMatch(/^2026-01-02 .* through 2026-01-02-030405$/);
  });

  test("of front matter", () => {
    expect(parse(`---\ntags:\n${"- [ ] x\n".repeat(900)}---\n${fact("a-b")}`).facts).toHaveLength(1);
  });
});

test.each([
  [CONTINUITY, fact("a-b", `[a](${"*a_.".repeat(3000)}`), "this paragraph has more than"],
  ["memory/archive/INDEX.md", `|${"a|".repeat(3000)}`, "this table has more than"],
])("what would keep remark busy in %s is refused", (path, text, message) => {
  expect(parse(text, path).problems).toMatchObject([{ kind: "unreadable", message: expect.stringContaining(message) }]);
});

describe("a table", () => {
  const table = (rows) => `| a | b |\n|---|---|\n${rows.join("\n")}\n`;

  test("may have any number of rows, each with its own links and footer", () => {
    const rows = Array.from({ length: 300 }, (_, at) => `| \`x\` ${at} | [l](l.md) <!-- id: row-${at} --> |`);
    const { facts, references, problems } = parse(table(rows));
    expect([facts.length, references.length, problems]).toEqual([300, 300, undefined]);
    expect(facts[7]).toMatchObject({ id: "row-7", line: 10, title: "x 7 — l", owner: "shared" });
  });

  test("keeps a lone backtick within its cell", () => {
    const { facts } = parse(
      table([`| the \` key | ${footer("a-b").replaceAll("|", "\\|")} | \``, "| the ` key | x |"]),
    );
    expect(facts).toMatchObject([{ id: "a-b", footer: { tier: "active", uses: 1 } }]);
  });

  test("may show a footer as an example", () => {
    expect(parse(table([`| Footer | \`${footer("a-b")}\` |`])).facts).toEqual([]);
  });

  test("may be the archive's index, with or without outer bars", () => {
    const text = "id | summary | reason | file\n-|-|-|-\n[a-b](x.md) | a \\| b | faded | 2026-Q1.md\n";
    expect(parse(text, "memory/archive/INDEX.md").index).toMatchObject([{ id: "a-b", reason: "faded", line: 3 }]);
  });
});

describe("punctuation in another spelling", () => {
  test.each([
    "缓存 → serves：c-d，e-f。然后",
    "缓存→serves：　c-d（原因）、e-f",
    "Cache &rarr; serves:&nbsp;c-d &amp; e-f",
    "Cache -&gt; serves&#58; c-d,&#x20;e-f",
    "Cache -\\> serves: \\[\\[c-d\\]\\], e-f",
  ])("links in %s", (text) => expect(linksOf(text)).toEqual(["c-d certain", "e-f certain"]));

  test("makes tags, gates and titles", () => {
    expect(factOf("[ ] （blueprint：备注）离线可用。其余")).toMatchObject({ kind: "gap", title: "离线可用。" });
    expect(factOf("[ ] \\(blueprint\\) Q&amp;A works.")).toMatchObject({ kind: "gap", title: "Q&A works." });
    expect(factOf("[ ] Drift：偏离").gate).toBe("drift");
  });

  test("makes a footer", () => {
    expect(parse("- 事实\n<!-- id：a-b ｜ tier：core ｜ supersedes：c-d、e-f -->").facts).toMatchObject([
      { id: "a-b", line: 1, footer: { tier: "core" }, supersedes: ["c-d", "e-f"] },
    ]);
  });

  test("makes a decision record", () => {
    const text = "## ADR-1：缓存\n\n**Status：** Accepted · **Formalizes：** a-b、c-d\n\n| a |\n|---|\n| b |\n";
    expect(parse(text, "docs/arch-decisions/ADR.md").facts).toMatchObject([
      {
        title: "缓存",
        status: "accepted",
        formalizes: [{ id: "a-b" }, { id: "c-d" }],
        text: expect.stringContaining("| a |\n|---|\n| b |"),
      },
    ]);
  });

  test("makes the entries of a log", () => {
    expect(declared("Referenced：a-b（见 x-y）、c-d。", "Archived：e-f")).toEqual(["referenced a-b", "referenced c-d"]);
    expect(logOf("Superseded：a-b &rarr; c-d。").supersessions).toEqual([
      { id: "a-b", by: "c-d", line: 6, column: 14 },
    ]);
  });
});

test.each([false, true])(
  "a link from the top is followed from the top of the repository (staged: %s)",
  async (staged) => {
    const links = [
      "/docs/q&amp;a.md#top",
      "/docs/",
      "/app/here.md:3",
      "/login",
      "//cdn.example.com/a.js",
      "/here.md",
      "/gone/",
    ];
    const repo = repository({ "docs/q&a.md": "", "app/here.md": "", [`app/${CONTINUITY}`]: "# Continuity\n" });
    repo.append(`app/${CONTINUITY}`, fact("a-b", links.map((url) => `[l](${url})`).join(" ")));
    repo.git("add", "-A");
    const { findings } = await lint({ root: repo.path("app"), staged });
    expect(findings.filter(({ rule }) => rule === "broken-link").map(({ message }) => message)).toEqual([
      "The link to /here.md leads nowhere: there is no /here.md. Correct or remove it.",
      "The link to /gone/ leads nowhere: there is no /gone/. Correct or remove it.",
    ]);
  },
);
