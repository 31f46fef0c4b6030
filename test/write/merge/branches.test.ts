import { chmodSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { add, applyReview, archive, fix, init, lint, log, supersede } from "../../../src/index.ts";
import { pathWithoutMemlint, refusedFor, tryCommit, withMemlint } from "../../support/guarded.ts";
import { CONTINUITY, fact, logFile, logName, logs, NO_RITUALS, references } from "../../support/layer.ts";
import { at, project } from "../../support/project.ts";

const page = (...facts) => `# Continuity\n\n## Key Decisions\n\n${facts.join("")}`;
const [base, mine, yours] = ["base-rule", "main-rule", "side-rule"].map((id) => fact(id, undefined, { tier: "core" }));
const adding =
  (text, file = CONTINUITY) =>
  (repo) =>
    repo.append(file, text);
const findings = async ({ root }, options) =>
  (await lint({ root, ...options })).findings.map(({ severity, rule, id }) => `${severity} ${rule} ${id}`);

/** A repository on `main`, with a branch `side`. Each has one commit of its own. */
async function parted({ files, hook, side = adding(yours), main = adding(mine) } = {}) {
  const repo = withMemlint({ [CONTINUITY]: page(base), ...files });
  if (hook) await init({ root: repo.root, hook: true });
  repo.commit();
  repo.git("switch", "-qc", "side");
  await side(repo);
  repo.commit();
  repo.git("switch", "-q", "main");
  await main(repo);
  repo.commit();
  return repo;
}

const tryGit = (repo, ...args) => repo.run("git", args, { env: { PATH: pathWithoutMemlint } });

describe("with the driver", () => {
  test.each(["merge", "rebase", "cherry-pick"])("%s keeps what both sides added", async (how) => {
    const repo = await parted({ hook: true });
    expect(tryGit(repo, how, "side").status).toBe(0);
    expect(repo.read(CONTINUITY)).toBe(how === "rebase" ? page(base, yours, mine) : page(base, mine, yours));
  });

  test("a layer in an oddly named folder merges from a linked worktree", async () => {
    const folder = 'it\'s [100%] "here"';
    const file = `${folder}/${CONTINUITY}`;
    const repo = await parted({ files: { [file]: page(base) }, side: adding(yours, file), main: adding(mine, file) });
    await init({ root: repo.path(folder), hook: true });
    expect((await init({ root: repo.path(folder), hook: true })).files).toEqual([]);
    const other = at(project().path("other"));
    repo.git("worktree", "add", "-q", "--detach", other.root);
    expect(tryGit(other, "merge", "side").status).toBe(0);
    expect(other.read(file)).toBe(page(base, mine, yours));
  });

  test.each([
    ["is missing", undefined],
    ["crashes", "exit 2"],
    ["does nothing", "exit 0"],
  ])("git's own result stands if memlint %s", async (_, script) => {
    const archived = "memory/archive/2026-Q1.md";
    const appending = (text) => (repo) => [adding(text)(repo), adding(`${text.split("\n")[0]}\n`, archived)(repo)];
    const repo = await parted({
      hook: true,
      files: { [archived]: "# Archive\n", ".gitattributes": "memory/archive/*.md merge=union\n" },
      side: appending(yours),
      main: appending(mine),
    });
    repo.write({ "node_modules/.bin/memlint": null });
    if (script) {
      repo.write({ "node_modules/.bin/memlint": `#!/bin/sh\n${script}\n` });
      chmodSync(repo.path("node_modules/.bin/memlint"), 0o755);
    }
    expect(tryGit(repo, "merge", "side").status).toBe(1);
    expect(repo.read(CONTINUITY)).toBe(page(base, `<<<<<<< ours\n${mine}=======\n${yours}>>>>>>> theirs\n`));
    expect(repo.read(archived)).toMatch(/^# Archive\n.*main-rule.*\n.*side-rule.*\n$/);

    repo.git("merge", "--abort");
    expect(tryGit(repo, "merge", "-s", "ours", "side").status).toBe(0);
  });

  test("a merge with no conflict is refused if the two sides are wrong together", async () => {
    const replace =
      (old, by) =>
      ({ root }) =>
        supersede({ root, id: old, by });
    const repo = await parted({
      hook: true,
      files: { [CONTINUITY]: page(base, mine) },
      side: replace("base-rule", "main-rule"),
      main: replace("main-rule", "base-rule"),
    });
    expect(tryGit(repo, "merge", "side")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("supersession-cycle"),
    });
  });

  test("a fact that one side archived and the other used is in one place, with no error", async () => {
    const repo = await parted({
      hook: true,
      files: { [CONTINUITY]: page(base, fact("old-rule")), ...logs(22), ...NO_RITUALS },
      side: ({ root }) => log({ root, summary: "Used it.", used: ["old-rule"] }),
      main: ({ root }) => applyReview({ root }),
    });
    expect(tryGit(repo, "merge", "side").status).toBe(0);
    expect(await findings(repo)).toEqual(["warning over-archived old-rule"]);
    await fix({ root: repo.root });
    expect([await findings(repo), repo.read(CONTINUITY)]).toEqual([[], expect.stringContaining("id: old-rule")]);
  });

  test("two logs with one name both count", async () => {
    const writing = (id) => (repo) => repo.write({ [logFile(1)]: references(id) });
    const repo = await parted({ hook: true, side: writing("side-typo"), main: writing("main-typo") });
    expect(tryGit(repo, "merge", "side").status).toBe(0);
    const messages = (await lint({ root: repo.root })).findings.map(({ message }) => message.split(",")[0]);
    expect(messages).toEqual(["This log declares main-typo", "This log declares side-typo"]);
  });

  test("a clone with only a pre-commit hook is upgraded, and files with another driver keep it", async () => {
    const repo = await parted({ files: { ".gitattributes": "memory/sessions/*.md merge=theirs\n" } });
    const hook =
      "#!/bin/sh\n# memlint refuses a commit that damages memory.\nnode_modules/.bin/memlint lint --staged || exit\n";
    repo.write({ ".git/hooks/pre-commit": hook });
    chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
    const { files, steps } = await init({ root: repo.root, hook: true });
    expect([files.map(({ file }) => file), steps]).toEqual([
      [".git/hooks/pre-merge-commit", ".git/config", ".git/info/attributes"],
      [],
    ]);
    expect(repo.git("check-attr", "merge", logFile(1))).toContain("merge: theirs");
    expect([tryGit(repo, "merge", "side").status, repo.git("status", "--short")]).toEqual([0, ""]);
  });
});

describe("lint --fix, where nothing was set up", () => {
  const [one, two] = ["One.", "Two."].map((text) => fact("base-rule", text, { tier: "core" }));

  test.each(["merge", "diff3"])("settles a conflict in the style %s, even after `git add`", async (style) => {
    const repo = await parted();
    tryGit(repo, "-c", `merge.conflictStyle=${style}`, "merge", "side");
    const conflicted = repo.read(CONTINUITY);
    expect((await fix({ root: repo.root, dryRun: true })).diff).toContain("-=======");
    expect(repo.read(CONTINUITY)).toBe(conflicted);
    if (style === "diff3") repo.git("add", "-A");
    expect(repo.memlint("lint", "--fix").status).toBe(0);
    expect(repo.read(CONTINUITY)).toBe(page(base, mine, yours));
  });

  test("keeps line ends, and what someone has already edited", async () => {
    const repo = await parted({ files: { ".gitattributes": "*.md text eol=crlf\n" } });
    tryGit(repo, "merge", "side");
    repo.replace(CONTINUITY, "About base-rule.", "One.");
    await fix({ root: repo.root });
    expect(repo.read(CONTINUITY)).toBe(page(one, mine, yours).replaceAll("\n", "\r\n"));
  });

  test("leaves a real conflict around its fact, and fails", async () => {
    const writing =
      (...facts) =>
      (repo) =>
        repo.write({ [CONTINUITY]: page(...facts) });
    const repo = await parted({ side: writing(two, yours), main: writing(one, mine) });
    tryGit(repo, "merge", "side");
    const left = page(`<<<<<<< ours\n${one}=======\n${two}>>>>>>> theirs\n`, mine, yours);
    for (const _ of [1, 2]) expect([repo.memlint("lint", "--fix").status, repo.read(CONTINUITY)]).toEqual([1, left]);
  });

  test.each([
    ["used", "uses: 1", "uses: 2", false],
    ["reworded", "Done.", "Done well.", true],
  ])("a thread file that one side archived and the other %s", async (_, from, to, stays) => {
    const file = "memory/open-threads/thread-ot-done.md";
    const repo = await parted({
      files: {
        [file]: fact("ot-done", "[x] Done.", { tier: "archive-candidate" }),
        "memory/archive/2026-Q1.md": "# Archive\n",
        ...logs(22),
      },
      side: (repo) => repo.replace(file, from, to),
      main: ({ root }) => archive({ root, ids: ["ot-done"], now: new Date("2026-03-01") }),
    });
    tryGit(repo, "merge", "side");
    expect([repo.memlint("lint", "--fix").status, file in repo.snapshot()]).toEqual([Number(stays), stays]);
  });
});

test("a second --fix keeps a thread file that the first brought back from the archive", async () => {
  const file = "memory/open-threads/thread-ot-done.md";
  const repo = await parted({
    files: {
      [file]: fact("ot-done", "[x] Done.", { tier: "archive-candidate" }),
      "memory/archive/2026-Q1.md": "# Archive\n",
      ...logs(22),
    },
    side: ({ root }) => log({ root, summary: "Used it.", used: ["ot-done"] }),
    main: ({ root }) => archive({ root, ids: ["ot-done"], now: new Date("2026-03-01") }),
  });
  repo.write({ "memory/open-threads/.gitkeep": "" });
  expect(tryGit(repo, "merge", "side").stdout).toContain("modify/delete");
  await fix({ root: repo.root });
  expect([(await fix({ root: repo.root })).files, repo.read(file)]).toEqual([[], expect.stringContaining("Done.")]);
});

test("--fix repairs a union that kept a fact's text once and its footer twice", async () => {
  const file = "memory/archive/2026-Q1.md";
  const old = (id, uses) => fact(id, undefined, { tier: "archived", uses });
  const repo = await parted({
    files: { [file]: "# Archive\n\n", ".gitattributes": "memory/archive/*.md merge=union\n" },
    side: adding(old("old-one", 2), file),
    main: adding(old("old-one", 1) + old("old-two", 1), file),
  });
  repo.git("merge", "side");
  expect(await findings(repo)).toContain("warning archive-index old-one");
  await fix({ root: repo.root });
  expect([repo.read(file), await findings(repo)]).toEqual([
    `# Archive\n\n${old("old-one", 2)}${old("old-two", 1)}`,
    [],
  ]);
});

describe("a fact that a merge drops", () => {
  const lost = ["error lost-fact side-rule"];
  const takeOurs = (repo, ...command) => {
    tryGit(repo, ...command);
    repo.git("checkout", "HEAD", "--", CONTINUITY);
  };

  test.each([[["merge"]], [["merge", "--squash"]], [["cherry-pick"]]])(
    "stops the commit of %j, until --fix",
    async (command) => {
      const repo = await parted();
      takeOurs(repo, ...command, "side");
      await init({ root: repo.root, hook: true });
      expect(tryCommit(repo, ["--allow-empty"])).toEqual(refusedFor("This merge drops side-rule"));
      await fix({ root: repo.root });
      expect([tryCommit(repo, ["-a"]).made, repo.read(CONTINUITY)]).toEqual([true, page(base, mine, yours)]);
    },
  );

  const logged = (text, id, day) => (repo) => {
    adding(text)(repo);
    repo.write({ [logFile(day)]: references(`Created: ${id}`) });
  };
  const bothLogged = () => parted({ side: logged(yours, "side-rule", 1), main: logged(mine, "main-rule", 2) });

  test.each([
    ["rebase", "--ours", "side-rule"],
    ["rebase", "--theirs", "main-rule"],
    ["squash", "--ours", "side-rule"],
    ["squash", "--theirs", "main-rule"],
  ])("fails a range after a %s that took %s, until --fix", async (how, kept, id) => {
    const repo = await bothLogged();
    const range = [repo.git("rev-parse", "HEAD").trim()];
    tryGit(repo, ...(how === "rebase" ? ["rebase", "main", "side"] : ["merge", "--squash", "side"]));
    repo.git("checkout", kept, CONTINUITY);
    repo.commit("Settled");
    if (how === "rebase") repo.git("rebase", "--continue");
    expect(await findings(repo, { range, rules: ["lost-fact"] })).toEqual([`error lost-fact ${id}`]);
    await fix({ root: repo.root });
    repo.commit();
    expect(await findings(repo, { range, rules: ["lost-fact", "unknown-reference"] })).toEqual([]);
  });

  test.each(["rebase", "squash"])("is not one that the branch deleted before a %s", async (how) => {
    const repo = await parted({ side: logged(yours, "side-rule", 1), main: (repo) => repo.write({ "a.txt": "a" }) });
    const range = [repo.git("rev-parse", "HEAD").trim()];
    repo.git("switch", "-q", "side");
    repo.write({ [CONTINUITY]: page() });
    repo.commit("Delete both");
    if (how === "rebase") repo.git("rebase", "main");
    else {
      repo.git("switch", "-q", "main");
      repo.git("merge", "--squash", "side");
      repo.commit("Squashed");
    }
    expect(await findings(repo, { range, rules: ["lost-fact"] })).toEqual([]);
  });

  test("fails a range until it is brought back, under its own heading", async () => {
    const repo = await parted({
      side: adding(`\n## Storage\n\n${yours}`),
      main: adding(`\n## Conventions\n\n${mine}`),
    });
    const range = [repo.git("rev-parse", "HEAD").trim()];
    takeOurs(repo, "merge", "side");
    repo.commit();
    repo.commit("Later work");
    expect(await findings(repo, { range })).toEqual(lost);
    await fix({ root: repo.root });
    const whole = page(base, `\n## Conventions\n\n${mine}\n## Storage\n\n${yours}`);
    expect(repo.read(CONTINUITY)).toBe(whole);
    repo.commit();
    expect(await findings(repo, { range })).toEqual([]);

    repo.replace(CONTINUITY, yours, "");
    repo.commit("Delete it on purpose");
    expect([await findings(repo, { range }), (await fix({ root: repo.root })).fixed]).toEqual([[], 0]);
  });

  test("is not one that a side deleted", async () => {
    const repo = await parted({
      files: { [CONTINUITY]: page(yours, base) },
      side: (repo) => repo.replace(CONTINUITY, yours, ""),
    });
    repo.git("merge", "--no-commit", "side");
    expect(await findings(repo, { staged: true })).toEqual([]);
  });

  test("comes back with its file, or into the archive", async () => {
    const files = {
      "memory/open-threads/thread-ot-new.md": `# A title\n\n${fact("ot-new", "[ ] New.")}`,
      "memory/archive/2026-Q1.md": `# Archive\n\n## Faded\n\n${fact("old-rule", undefined, { tier: "archived" })}`,
    };
    const repo = await parted({ side: (repo) => repo.write(files) });
    repo.git("merge", "-s", "ours", "side");
    expect((await fix({ root: repo.root })).fixed).toBe(2);
    expect([repo.snapshot(), await findings(repo)]).toEqual([expect.objectContaining(files), []]);
  });
});

describe("the advice for a deleted fact works", () => {
  test.each([
    ["archive side-rule --restore", false, yours],
    ["archive side-rule --restore", true, yours],
    ["supersede side-rule", true, fact("side-rule", "**Superseded:** About side-rule.", { tier: "superseded" })],
  ])("%s (committed: %s)", (command, isCommitted, back) => {
    const repo = withMemlint({ [CONTINUITY]: page(base, yours, mine) });
    repo.commit();
    repo.replace(CONTINUITY, yours, "");
    repo.git("add", "-A");
    expect(repo.memlint("--staged").stdout.replace(/\s+/g, " ")).toContain(`\`memlint ${command}\``);
    if (isCommitted) repo.commit();
    expect([repo.memlint(...command.split(" ")).status, repo.read(CONTINUITY)]).toEqual([0, page(base, back, mine)]);
  });
});

describe("logs", () => {
  test("one that a merge brings in after two reviews is new, though it is the oldest", async () => {
    const repo = await parted({
      files: { [CONTINUITY]: page(base, mine), [logFile(5)]: references("early-typo") },
      side: (repo) => repo.write({ [logFile(1)]: references("Superseded: base-rule → main-rule", "late-typo") }),
      async main({ root }) {
        await applyReview({ root });
        await log({ root, summary: "Work." });
        await applyReview({ root });
      },
    });
    repo.git("merge", "side");
    const { findings: found } = await lint({ root: repo.root });
    expect(found.map(({ rule, file }) => [rule, file])).toEqual([
      ["one-sided-supersession", CONTINUITY],
      ["unknown-reference", logFile(1)],
    ]);
    expect((await applyReview({ root: repo.root })).superseded).toEqual([{ id: "base-rule", by: "main-rule" }]);
    expect(await findings(repo)).toEqual([]);
  });

  test("so is one that arrives after a review by hand", async () => {
    const repo = await parted({
      files: { [logFile(2)]: references("early-typo") },
      side: (repo) => repo.write({ [logFile(1)]: references("late-typo") }),
      main: adding(`\n## Project State\n\n- **last_review:** through ${logName(3)}\n`),
    });
    const files = async () => (await lint({ root: repo.root })).findings.map(({ file }) => file);
    expect(await files()).toEqual([]);
    repo.git("merge", "side");
    expect([await files(), await files()]).toEqual([[logFile(1)], [logFile(1)]]);
  });

  test("worktrees that write in the same second get different names", async () => {
    const repo = await parted();
    const roots = [repo.root, ...["a", "b"].map((name) => project().path(name))];
    for (const root of roots.slice(1)) repo.git("worktree", "add", "-q", "--detach", root);
    const now = new Date("2026-03-01T09:00:00Z");
    await Promise.all(roots.map((root) => log({ root, now, summary: "Work." })));
    expect(roots.flatMap((root) => readdirSync(`${root}/memory/sessions`)).sort()).toEqual(
      ["00", "01", "02"].map((second) => `2026-03-01-0900${second}.md`),
    );
  });
});

test.each([
  ["4.38.2", CONTINUITY],
  ["4.39.0", "memory/open-threads/thread-ot-new.md"],
  ["5.0.0", "memory/open-threads/thread-ot-new.md"],
])("a layer stamped %s keeps a new thread in %s", async (version, file) => {
  const { root } = project({
    [CONTINUITY]: page(base),
    ".agent/version.md": `# Version\n\n- **version:** ${version}\n`,
  });
  expect((await add({ root, kind: "thread", text: "New.", id: "ot-new" })).files).toEqual([file]);
});
