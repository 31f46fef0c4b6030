import { describe, expect, test } from "vitest";
import { close, lint, planReview, status } from "../../src/index.ts";
import { broken, check, fix, footer, item, repair, results, start, verify } from "./support.ts";

const gap = (id, command, mark = " ") =>
  item(id, `[${mark}] (blueprint) The gap ${id}. → serves: vision-shop`, command);

function shop(...items) {
  return broken({
    "memory/vision.md": `# Vision\n\n> ${footer("vision-shop")}\n\nEvery customer can pay.\n`,
    "memory/continuity.md": `# Continuity\n\n## Open Threads\n\n${items.join("")}`,
  });
}

describe("ids", () => {
  const items = [
    gap("bp-pay", "true"),
    item("plain-step", "[ ] A step with no command. → serves: bp-pay"),
    item("retry", "[ ] Retry the payment. → serves: plain-step", check),
    item("old-way", "[ ] Given up. → serves: bp-pay", "false", " | superseded-by: retry"),
    gap("bp-other", "echo other"),
  ];

  test("run the item's command and those of all that serve it, and nothing else", async () => {
    const run = await verify(shop(...items), "bp-pay");
    expect(run).toMatchObject({ verdict: "failed", status: 1, recorded: null });
    expect(results(run)).toEqual({ "bp-pay": "passed", retry: "failed" });
  });

  test("--all gives a table of every live command", () => {
    const { status, stdout } = shop(...items).memlint("verify", "--all");
    expect(status).toBe(1);
    expect(stdout.split("\n").slice(0, 6)).toEqual([
      "On your tree:",
      "  passed  bp-pay    true",
      "  failed  retry     sh test/check.sh",
      "  passed  bp-other  echo other",
      "",
      "failed  `sh test/check.sh` exited with 1.",
    ]);
  });

  test("--all checks the other items when one command cannot be run", async () => {
    const masked = gap("bp-owner", `grep -q ${["rota.one", "gmail.com"].join("@")} CODEOWNERS`);
    const run = await verify(shop(masked, gap("bp-gone", "no-such-runner"), gap("bp-a", "true")), "--all", "--record");
    expect(results(run)).toEqual({ "bp-owner": "could-not-run", "bp-gone": "could-not-run", "bp-a": "passed" });
    expect(run).toMatchObject({ status: 2, recorded: expect.any(String) });
    expect(run.items[0].reason).toContain("personal data");
    expect((await verify(shop(masked, gap("bp-a", "true")), "--all")).verdict).toBe("could-not-run");
  });

  test("each of an item's commands must pass, and none runs after one that failed", async () => {
    const steps = (id, ...commands) => gap(id, commands.join("`\n  - verify: `"));
    const empty = "echo 'Tests: 1 skipped, 1 total'";
    const repo = shop(steps("bp-built", "touch out", "test -e out"), steps("bp-red", "false", "./not-built"));
    const run = await verify(repo, "--all");
    expect([run.verdict, results(run)]).toEqual(["failed", { "bp-built": "passed", "bp-red": "failed" }]);
    const hidden = await verify(shop(steps("bp-a", "echo 'Tests: 1 passed, 1 total'", empty)), "--all");
    expect(results(hidden)).toEqual({ "bp-a": "could-not-run" });
  });

  test("a command that two items share runs once a round", async () => {
    const run = await verify(shop(gap("bp-a", "true"), gap("bp-b", "true")), "--all");
    expect([results(run), run.base.length]).toEqual([{ "bp-a": "passed", "bp-b": "passed" }, 2]);
  });

  test("tell the hook the goal, up to the Vision", async () => {
    const run = await verify(shop(...items), "retry", "--require-red", "--allow-unsafe-host", "--fix-hook", fix);
    expect(run.verdict).toBe("passed");
    const { phase, goal } = JSON.parse(run.read("logs/candidate-1/feedback-1.json"));
    expect(phase).toBe("reproduction");
    expect(goal).toMatch(
      /^retry: Retry the payment.*\nplain-step: .*\nbp-pay: .*\nvision-shop: .*Every customer can pay/s,
    );
    expect(goal).not.toContain("bp-other");
  });

  test.each([
    [["bp-pya"], "Did you mean bp-pay?"],
    [["old-way"], "superseded, so it claims nothing. Did you mean retry?"],
    [["bp-bare"], "Neither bp-bare nor anything that serves it has a command"],
    [["bp-secret"], "holds a secret or personal data"],
    [["bp-pay", "--all"], "not both"],
    [["--tests", "true", "--record"], "Give an id"],
  ])("%j is refused", async (args, message) => {
    const secret = ["client_secret", "k8Zq2LxV9mT4wRb7Yc1NfH6sJd3Pa5"].join("=");
    const repo = shop(...items, gap("bp-bare"), gap("bp-secret", `${secret} true`));
    await expect(verify(repo, ...args)).rejects.toThrow(
      expect.objectContaining({ exitCode: 2, message: expect.stringContaining(message) }),
    );
  });

  test("need a layer", () => {
    expect(broken().memlint("verify", "--all")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("memlint init"),
    });
  });
});

describe("the memory", () => {
  const ban = "- No console output.\n  - forbid: `console.log` in `src/**`\n";
  const bound = () => {
    const repo = shop(gap("bp-pay", check), gap("bp-other", "true"));
    repo.append("memory/continuity.md", `\n## Architectural Invariants\n\n${ban}  ${footer("no-console")}\n`);
    const decisions = [item("outbox", "Use an outbox. → serves: bp-pay"), item("tabs", "Use tabs. → serves: bp-other")];
    repo.append("memory/continuity.md", `\n## Key Decisions\n\n${decisions.join("")}`);
    repo.write({ "src/old.js": "console.log('there before')\n" });
    return repo;
  };

  test("fails an attempt that brings a new error, and tells the hook of it", async () => {
    const hook = `${fix}; echo 'console.log(1)' > src/new.js; [ $MEMLINT_ATTEMPT = 1 ] || rm src/new.js`;
    const run = await verify(bound(), "bp-pay", "--fix-hook", hook, "--allow-unsafe-host");
    expect(run).toMatchObject({ verdict: "passed", attempts: 2 });
    const feedback = JSON.parse(run.read("logs/candidate-1/feedback-2.json"));
    expect(feedback).toMatchObject({
      phase: "lint",
      failing: [expect.stringMatching(/no-console.*forbidden-code/)],
      loci: [{ file: "src/new.js", line: 1 }],
    });
    expect(feedback.goal.match(/^[\w-]+(?=: )/gm)).toEqual(["bp-pay", "vision-shop", "outbox", "no-console"]);
  });

  test.each([
    ["breaks a claim", "true", "capped"],
    ["removes the claim", "echo > CLAUDE.md", "capped"],
    ["writes a baseline", "echo {} > .memlint-baseline.json", "protected-tests-mutated"],
  ])("with notes alone, refuses a repair that %s", async (_, cheat, verdict) => {
    const repo = broken({ "CLAUDE.md": "- Be quiet.\n  - forbid: `console.log` in `src/**`\n" });
    const hook = `${fix}; echo 'console.log(1)' > src/new.js; ${cheat}`;
    const run = await verify(repo, "--tests", check, "--max-attempts", "1", "--allow-unsafe-host", "--fix-hook", hook);
    expect(run.verdict).toBe(verdict);
  });

  test("binds a repair that names no item, also from inside a git hook", async () => {
    const repo = bound();
    const env = { GIT_DIR: repo.path(".git"), GIT_INDEX_FILE: repo.path(".git/index") };
    const args = ["--tests", check, "--max-attempts", "1", "--allow-unsafe-host", "--fix-hook"];
    const run = await start(repo, [...args, "echo 'console.log(good)' > src/value.txt"], { env }).ended;
    expect(run).toMatchObject({ verdict: "capped", status: 1 });
    expect(JSON.parse(run.read("logs/candidate-1/feedback-1.json")).goal).toContain("No console output");
  });
});

describe(".memlint.json", () => {
  const configured = (settings) => broken({ ".memlint.json": JSON.stringify({ verify: settings }), "data.txt": "" });

  test("works without a layer, from a folder below it, and flags override it", async () => {
    const repo = configured({ tests: check, k: 4 });
    expect((await start(repo, [], { cwd: repo.path("src") }).ended).base).toMatchObject([
      { command: check, exitCode: 1 },
    ]);
    expect((await verify(repo, "--regression", "true")).base).toHaveLength(4);
  });

  test("keeps its protection when a flag adds more", async () => {
    const run = await repair(configured({ protect: ["data.txt"] }), `${fix}; rm data.txt`, "--protect", "test");
    expect(run.verdict).toBe("protected-tests-mutated");
  });

  test("cannot let a hook loose on the host", () => {
    expect(configured({ tests: check, fixHook: fix }).memlint("verify").stderr).toContain("--allow-unsafe-host");
    expect(configured({ tests: check, allowUnsafeHost: true }).memlint("verify").stderr).toContain("is not a setting");
  });
});

describe("--record", () => {
  const record = (repo, ...args) => verify(repo, "--record", ...args);
  const warnings = async ({ root }) =>
    (await lint({ root, rules: ["unverified-gap"] })).findings.map(({ message }) => message);
  const closes = ({ root }, dryRun) =>
    close({ root, id: "bp-pay", dryRun }).then(
      () => true,
      ({ message }) => message,
    );

  test("lets a gap be closed only after a pass on the user's own tree", async () => {
    const repo = shop(gap("bp-pay", check));
    const repaired = await record(repo, "bp-pay", "--fix-hook", fix, "--allow-unsafe-host");
    expect(repaired.verdict).toBe("passed");
    expect(repo.read(repaired.recorded)).toContain("- Failed: bp-pay");
    expect(repo.memlint("close", "bp-pay").status).toBe(1);

    repo.git("apply", repaired.patch);
    const { recorded } = repo.json("verify", "bp-pay", "--record", "--out", "reports");
    expect(repo.read(recorded)).toMatch(/- Verified: bp-pay \(cmd [\da-f]{8}, code [\da-f]{12}\)/);
    expect((await record(repo, "bp-pay")).recorded).toBe(null);
    expect(await closes(repo)).toBe(true);
    expect(await warnings(repo)).toEqual([]);
  });

  test("speaks of the code as it was, until the gap is closed", async () => {
    const repo = shop(gap("bp-pay", check));
    repo.write({ "src/value.txt": "good\n", 'new "one".txt': "", ".gitignore": "*.tmp\n" });
    repo.run("ln", ["-s", "src", "link"]);
    await record(repo, "bp-pay");
    const verification = async () => (await status({ root: repo.root })).gaps[0].verification;

    repo.commit();
    repo.write({ "a.tmp": "", "memory/notes.md": "# Notes\n" });
    expect([await closes(repo, true), await verification()]).toEqual([true, "verified"]);
    for (const change of [{ "src/value.txt": "bad\n" }, { "src/more.txt": "" }, { "test/check.sh": null }]) {
      repo.write(change);
      expect(await closes(repo, true)).toContain("not of the code as it is now");
      expect(await verification()).toBe("unverified");
      expect((await planReview({ root: repo.root })).coverage.gapsVerified.count).toBe(0);
      repo.run("sh", ["-c", "rm -f src/more.txt; git checkout -q ."]);
    }

    repo.write({ "src/more.txt": "" });
    expect((await record(repo, "bp-pay")).recorded).not.toBe(null);
    expect(await closes(repo)).toBe(true);
    repo.write({ "src/more.txt": "later" });
    expect([await warnings(repo), (await record(repo, "bp-pay")).recorded]).toEqual([[], null]);
  });

  test("accepts a record without a code hash only for a gap that is closed", async () => {
    const log = "# Session\n\n## Memory References\n\n- Verified: bp-pay (cmd b5bea41b), bp-old (cmd b5bea41b)\n";
    const repo = shop(gap("bp-pay", "true"), gap("bp-old", "true", "x"));
    repo.write({ "memory/sessions/2026-06-02-100000.md": log });
    expect([await warnings(repo), await closes(repo)]).toEqual([[], expect.stringContaining("not of the code")]);
  });

  test("clears unverified-gap, until the command changes or fails", async () => {
    const repo = shop(gap("bp-pay", "true", "x"));
    expect(await warnings(repo)).toEqual([expect.stringContaining("no log records a pass")]);
    await record(repo, "--all");
    expect(await warnings(repo)).toEqual([]);
    repo.replace("memory/continuity.md", "`true`", "`false`");
    expect(await warnings(repo)).toEqual([expect.stringContaining("its command has changed")]);
    await record(repo, "--all");
    expect(await warnings(repo)).toEqual([expect.stringContaining("its last check failed")]);
  });

  test("gives each item its own entry, and none to one that could not run", async () => {
    const repo = shop(gap("bp-a", "true"), gap("bp-b", "false"), gap("bp-c", "no-such-runner"));
    const log = repo.read((await record(repo, "--all")).recorded);
    expect(log).toMatch(/- Verified: bp-a \(cmd \w+, code \w+\)\n- Failed: bp-b\n/);
    expect(log).not.toContain("bp-c");
  });

  test.each(["--regression", "--holdout"])("records no pass while %s fails", async (flag) => {
    const run = await record(shop(gap("bp-a", "true")), "bp-a", flag, "false");
    expect([results(run), run.recorded]).toEqual([{ "bp-a": "unproven" }, null]);
  });

  test("records nothing for a command that was edited during the run", () => {
    const repo = shop(gap("bp-a", "true"));
    const edit = `sed s/true/false/ memory/continuity.md > ${repo.path("memory/continuity.md")}`;
    expect(repo.json("verify", "bp-a", "--record", "--lint-hook", edit)).toMatchObject({
      verdict: "passed",
      recorded: null,
    });
  });
});
