import { describe, expect, test } from "vitest";
import { lint } from "../../src/index.ts";
import { archived, brief, CONTINUITY, fact, logFile, logs, NO_RITUALS, references, vision } from "../support/layer.ts";
import { at, bin, project, repository } from "../support/project.ts";

const broken = (id) => fact(id, "X → serves: no-such-id");
const password = (value) => `${["db", "password"].join("_")}=${value}Xk29fQ7wLm\n`;

/** What staging `change` on top of `before` introduces. */
async function introduced(before, change) {
  const repo = repository({ [CONTINUITY]: "# C\n", ...before });
  repo.write(change);
  repo.git("add", "-A");
  return (await lint({ root: repo.root, staged: true })).findings.filter(({ preexisting }) => !preexisting).map(brief);
}

describe("--staged", () => {
  test("counts old findings in one line, and does not fail on them", () => {
    const repo = repository({ [CONTINUITY]: broken("a-b") });
    repo.write({ [CONTINUITY]: `# Moved down\n\n${broken("a-b")}` });
    repo.git("add", "-A");
    expect(repo.memlint("--staged")).toMatchObject({
      status: 0,
      stdout:
        "1 older finding not caused by this change. --verbose lists it.\nNo new findings in 1 live fact, 0 archived and 0 logs.\n",
    });
    expect(repo.json("--staged").findings).toMatchObject([{ rule: "broken-trace", line: 3, preexisting: true }]);
  });

  test("judges the index, not the working tree", () => {
    const repo = repository({ [CONTINUITY]: fact("a-b") });
    const statusWith = (staged, unstaged) => {
      repo.write({ [CONTINUITY]: staged });
      repo.git("add", "-A");
      repo.write({ [CONTINUITY]: unstaged });
      return repo.memlint("--staged").status;
    };
    expect([statusWith(broken("a-b"), fact("a-b")), statusWith(fact("a-b"), broken("a-b"))]).toEqual([1, 0]);
  });

  test("ageing is nobody's fault, and a stale tier is left to the review", async () => {
    const before = {
      "memory/decay-policy.md": "- review_every: 21\n",
      [CONTINUITY]: fact("a-b") + fact("c-d"),
      ...logs(20, { 20: references("c-d") }),
    };
    const log = { [logFile(21)]: references("(none)") };
    expect(await introduced(before, log)).toEqual([]);
    expect(
      await introduced(before, { ...log, [CONTINUITY]: fact("a-b") + fact("c-d", undefined, { tier: "working" }) }),
    ).toEqual([]);
  });

  test("says nothing of a stale tier, which a plain lint gives as an info", () => {
    const repo = repository({ [CONTINUITY]: "# C\n", ...logs(1, { 1: references("a-b") }) });
    repo.write({ [CONTINUITY]: fact("a-b", undefined, { tier: "archive-candidate" }) });
    repo.git("add", "-A");
    expect(repo.memlint("--staged", "--strict").stdout).toBe("No findings in 1 live fact, 0 archived and 1 log.\n");
    expect(repo.json().findings).toMatchObject([{ rule: "stale-metadata", severity: "info" }]);
  });

  test("untraced-change needs the strict preset, and passes a tagged file", async () => {
    const untraced = async (config, change) => {
      const before = {
        ...vision(),
        [CONTINUITY]: fact("the-work", "[ ] Work"),
        ".memlint.json": JSON.stringify(config),
      };
      return (await introduced(before, change)).filter((finding) => finding.startsWith("untraced-change"));
    };
    const change = { "src/a.ts": "// serves: the-work\n", "src/b.ts": "" };
    expect(await untraced({ code: ["src"] }, change)).toEqual([]);
    expect(await untraced({ code: ["src"], preset: "strict" }, change)).toEqual(["untraced-change - src/b.ts:1"]);
  });

  test("a secret is known by its value", async () => {
    const before = { [logFile(1)]: password("old") };
    expect(await introduced(before, { [logFile(1)]: `More.\n${password("old")}` })).toEqual([]);
    expect(await introduced(before, { [logFile(1)]: password("new") + password("old") })).toEqual([
      "secret-material - sessions/2026-02-01-090000.md:1",
    ]);
    expect(await introduced(before, { [logFile(1)]: password("new") })).toHaveLength(1);
  });

  test("scans what the change adds to configuration files", async () => {
    const before = { "app.properties": password("old") };
    expect(await introduced(before, { "app.properties": null, "conf/größe a.properties": password("old") })).toEqual(
      [],
    );
    expect(await introduced(before, { "conf/größe a.ini": password("new"), "notes.txt": password("new") })).toEqual([
      "secret-material - conf/größe a.ini:1",
    ]);
    const ignoring = (globs) =>
      introduced(
        { ".agent/secret-scan-ignore": globs },
        { "a/b/.env": password("new"), [logFile(1)]: password("other") },
      );
    expect([(await ignoring("# nothing\n")).length, await ignoring("*\n")]).toEqual([
      2,
      ["secret-material - sessions/2026-02-01-090000.md:1"],
    ]);
  });

  test("points at the forbidden line that is new", async () => {
    const before = { [CONTINUITY]: fact("no-net", "No.\n  - forbid: `fetch(` in `src`"), "src/a.ts": "fetch(1);\n" };
    expect(await introduced(before, { "src/a.ts": "fetch(2);\nfetch(1);\n" })).toEqual([
      "forbidden-code no-net src/a.ts:1",
    ]);
    expect(await introduced(before, { "src/a.ts": null, "src/b.ts": "fetch(1);\n" })).toEqual([]);
  });

  test("sees a link break when its target is deleted", async () => {
    const before = {
      [CONTINUITY]: fact("a-b", "See [it](../src/) and [it](<../src/a b.ts>)."),
      "src/a b.ts": "",
      "src/c.ts": "",
    };
    expect(await introduced(before, { "src/a b.ts": null })).toEqual(["broken-link a-b continuity.md:1"]);
  });

  test("in a merge, what any parent had is old", () => {
    const repo = repository({ [CONTINUITY]: fact("a-b"), "memory/notes.md": "Notes.\n" });
    repo.git("checkout", "-qb", "other");
    repo.write({ [CONTINUITY]: broken("c-d") });
    repo.commit();
    repo.git("checkout", "-q", "main");
    repo.write({ "a.txt": "" });
    repo.commit();
    repo.git("merge", "-q", "--no-commit", "other");
    expect(repo.json("--staged").findings).toMatchObject([{ rule: "broken-trace", preexisting: true }]);
  });

  test("says so when the change deletes continuity.md", () => {
    const repo = repository({ [CONTINUITY]: fact("a-b"), ...logs(1) });
    repo.git("rm", "-q", CONTINUITY);
    expect(repo.memlint("--staged")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("this change deletes it"),
    });
  });

  test("old damage neither hides new findings nor passes its own on to whoever mends it", async () => {
    const latin1 = { "docs/DESIGN-old.md": Buffer.from("café", "latin1") };
    expect(await introduced(latin1, { [CONTINUITY]: broken("a-b") })).toEqual(["broken-trace a-b continuity.md:1"]);
    expect(
      await introduced(
        { [CONTINUITY]: `${broken("a-b")}<<<<<<< a\n=======\n>>>>>>> b\n` },
        { [CONTINUITY]: broken("a-b") },
      ),
    ).toEqual([]);
  });

  test("rewording a thread that has no id does not make its old finding new", async () => {
    const thread = (word) => ({ [CONTINUITY]: `- [ ] Fix ${word} thing → serves: no-such-id\n` });
    expect(await introduced(thread("teh"), thread("the"))).toEqual([]);
  });

  test("is not led astray by git's settings", () => {
    const repo = repository({
      [CONTINUITY]: fact("no-net", "No.\n  - forbid: `fetch(` in `src`"),
      ".gitattributes": "*.js -diff\n",
    });
    repo.git("config", "grep.patternType", "fixed");
    repo.commit("Work\n\nServes: no-net");
    expect(repo.json("trace", "no-net").down).toMatchObject([{ kind: "commit" }]);
    repo.write({ "src/a.js": "fetch(1);\n" });
    repo.git("add", "-A");
    expect(repo.run(process.execPath, [bin, "--staged"], { env: { GIT_LITERAL_PATHSPECS: "1" } }).status).toBe(1);
  });

  test("does not doubt a link into a submodule", () => {
    const repo = repository({ [CONTINUITY]: fact("a-b", "See [it](../vendor/lib/a.c).") });
    repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD").trim()},vendor/lib`);
    expect(repo.json("--staged").findings).toEqual([]);
  });

  test("a file added with -N is not in the commit, but an empty file is", async () => {
    const links = "See [a](../../plan.md), [b](../draft.md) and [c](../empty.md).";
    const repo = repository({ "app/memory/continuity.md": "# C\n" });
    repo.write({ "app/memory/continuity.md": fact("a-b", links), "app/empty.md": "" });
    repo.git("add", "-A");
    repo.write({ "plan.md": "x", "app/draft.md": "x", [`app/${logFile(1)}`]: references("a-b") });
    repo.git("add", "-N", ".");
    const { summary, findings } = await lint({ root: repo.path("app"), staged: true });
    expect(summary.sessions).toBe(0);
    expect(findings.filter(({ preexisting }) => !preexisting).map(({ message }) => message)).toEqual([
      expect.stringContaining("../../plan.md"),
      expect.stringContaining("../draft.md"),
    ]);
  });

  test("needs git", () => {
    expect(project({ [CONTINUITY]: "# C\n" }).memlint("--staged")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs a git repository"),
    });
  });
});

describe("the change rules stay silent", () => {
  const gap = (text) => fact("bp-a", `[ ] (blueprint) ${text} → serves: vision-shop`);
  const served = {
    ...vision(),
    [CONTINUITY]: `${gap("One two three four five")}${fact("a-b", "[ ] Work → serves: bp-a")}`,
  };
  const log = { [logFile(1)]: references("(none)") };

  test("for rewrapping, and for the Vision's opening quote", async () => {
    expect(
      await introduced(served, {
        ...log,
        ...vision("vision-shop", "Confirmed again."),
        [CONTINUITY]: served[CONTINUITY].replace("two three", "two\n  three"),
      }),
    ).toEqual([]);
    expect(await introduced(served, { "memory/vision.md": `${vision()["memory/vision.md"]}And rent them.\n` })).toEqual(
      ["suspect-link vision-shop vision.md:1"],
    );
  });

  test("for a formatter's choice of emphasis", async () => {
    const text = (mark) => ({ ...served, [CONTINUITY]: served[CONTINUITY].replace("two", `${mark}two${mark}`) });
    expect(await introduced(text("*"), { ...log, ...text("_") })).toEqual([]);
  });

  test("for a text that only shrinks, but not for one word swapped", async () => {
    const before = { [CONTINUITY]: fact("a-b", "Orders live in PostgreSQL, as agreed.") };
    expect(await introduced(before, { ...log, [CONTINUITY]: fact("a-b", "Orders live in PostgreSQL.") })).toEqual([]);
    expect(
      await introduced(before, { ...log, [CONTINUITY]: fact("a-b", "Orders live in SQLite, as agreed.") }),
    ).toHaveLength(1);
  });

  test("for a new fact with no log, or whose origin is the change's log", async () => {
    expect(await introduced({}, { [CONTINUITY]: fact("a-b") })).toEqual([]);
    expect(await introduced({}, { ...log, [CONTINUITY]: fact("a-b", "A.", { origin: "2026-02-01-090000" }) })).toEqual(
      [],
    );
  });

  test("for a fact that moves to the archive, and a log that is renamed or corrected", async () => {
    expect(
      await introduced(
        { ...NO_RITUALS, [CONTINUITY]: fact("a-b"), ...logs(25) },
        { [CONTINUITY]: "# C\n", ...archived("a-b") },
      ),
    ).toEqual([]);
    const before = { [CONTINUITY]: fact("a-b", "A.", { tier: "core" }), [logFile(1)]: references("a-b, a-c") };
    expect(await introduced(before, { [logFile(1)]: null, [logFile(2)]: references("a-b") })).toEqual([]);
    expect(await introduced(before, { [logFile(1)]: null })).toEqual([
      "rewritten-log - sessions/2026-02-01-090000.md:1",
    ]);
  });
});

describe("--range", () => {
  function branched(message = "Work") {
    const repo = repository({
      ...vision(),
      [CONTINUITY]: broken("a-b") + fact("the-work", "[ ] Work"),
      ".memlint.json": '{ "rules": { "untraced-change": "warning" } }',
    });
    repo.git("checkout", "-qb", "topic");
    repo.write({ "src/a.ts": "" });
    repo.append(CONTINUITY, broken("c-d"));
    repo.commit(message);
    repo.git("checkout", "-q", "main");
    repo.append(CONTINUITY, fact("only-on-main"));
    repo.commit();
    return repo;
  }
  const fresh = (repo, ...range) =>
    repo
      .json("--range", ...range)
      .findings.filter(({ preexisting }) => !preexisting)
      .map(({ rule, severity }) => `${rule} ${severity}`);

  test.each([["main", "topic"], ["main..topic"], ["main...topic"]])("compares from the merge base: %s", (...range) => {
    expect(fresh(branched(), ...range)).toEqual(["broken-trace error", "untraced-change warning"]);
  });

  test("reads Serves: trailers", () => {
    expect(fresh(branched("Work\n\nServes: the-work"), "main..topic")).toEqual(["broken-trace error"]);
    expect(fresh(branched("Work\n\nServes: the-wrok"), "main..topic")).toEqual([
      "broken-trace warning",
      "broken-trace error",
      "untraced-change warning",
    ]);
  });

  test.each([
    ["above other trailers", "Work\n\nServes: the-work\n\nReviewed-by: Test <test@example.com>"],
    ["below a sentence", "Work\n\nIt was slow.\nServes: the-work\nNow it is not."],
    ["indented by a squash", "Squashed commit of the following:\n\n    Work\n\n    Serves: the-work\n\nMore."],
    ["in a list", "Work\n\n* Add it\n* serves: the-work\n\nMore."],
    ["with a full-width colon", "Work\n\nServes：the-work"],
    ["folded", "Work\n\nServes: c-d,\n  the-work\n\nMore."],
  ])("reads a Serves: line %s", (_, message) => {
    expect(fresh(branched(message), "main..topic")).toEqual(["broken-trace error"]);
  });

  test("tells a shallow clone how to fetch the base", () => {
    const [repo, place] = [branched(), project()];
    place.git("clone", "-q", "--depth=1", "--branch=topic", `file://${repo.root}`, "clone");
    expect(at(place.path("clone")).memlint("--range", "origin/main")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git fetch --unshallow"),
    });
  });
});

describe("the baseline", () => {
  test("accepts today's findings wherever they move, and nothing new", () => {
    const repo = repository({ [CONTINUITY]: broken("a-b") });
    expect(repo.memlint("--write-baseline").status).toBe(0);
    expect(repo.read(".memlint-baseline.json")).toBe(
      '{\n  "version": 1,\n  "accepted": [\n    "broken-trace a-b no-such-id"\n  ]\n}\n',
    );
    repo.write({ [CONTINUITY]: broken("c-d") + broken("a-b") });
    expect(repo.json().findings.map(brief)).toEqual(["broken-trace c-d continuity.md:1"]);
  });

  test("never accepts a secret or a conflict", () => {
    const repo = repository({ [CONTINUITY]: "<<<<<<< a\n=======\n>>>>>>> b\n", [logFile(1)]: password("old") });
    expect(repo.memlint("--write-baseline").status).toBe(1);
    repo.write({
      ".memlint-baseline.json": JSON.stringify({ version: 1, accepted: [`conflict-marker ${CONTINUITY}`] }),
    });
    expect(repo.json().findings.map(({ rule }) => rule)).toEqual(["conflict-marker", "secret-material"]);
  });
});
