import { describe, expect, test } from "vitest";
import { broken, check, fix, repair, start, stateOf, verify } from "./support.ts";

const footer = (id, more = "") =>
  `<!-- id: ${id} | created: 2026-06-01 | last_used: 2026-06-01 | uses: 0 | tier: working${more} -->`;
const item = (id, text, command, more) =>
  `- ${text}\n${command ? `  - verify: \`${command}\`\n` : ""}  ${footer(id, more)}\n`;
const gap = (id, command, mark = " ") =>
  item(id, `[${mark}] (blueprint) The gap ${id}. → serves: vision-shop`, command);

function shop(...items) {
  return broken({
    "memory/vision.md": `# Vision\n\n> ${footer("vision-shop")}\n\nEvery customer can pay.\n`,
    "memory/continuity.md": `# Continuity\n\n## Open Threads\n\n${items.join("")}`,
  });
}

const results = ({ items }) => Object.fromEntries(items.map(({ id, result }) => [id, result]));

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
  ])("%j exits 2", (args, message) => {
    const secret = ["client_secret", "k8Zq2LxV9mT4wRb7Yc1NfH6sJd3Pa5"].join("=");
    const repo = shop(...items, gap("bp-bare"), gap("bp-secret", `${secret} true`));
    expect(repo.memlint("verify", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("need a layer", () => {
    expect(broken().memlint("verify", "--all")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("memlint init"),
    });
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
  const record = (repo, ...args) => repo.json("verify", "--record", ...args);
  const warnings = (repo) => repo.json("lint", "--rule", "unverified-gap").findings.map(({ message }) => message);

  test("lets a gap be closed only after a pass on the user's own tree", () => {
    const repo = shop(gap("bp-pay", check));
    const before = stateOf(repo);
    const repaired = record(repo, "bp-pay", "--fix-hook", fix, "--allow-unsafe-host");
    expect(repaired.verdict).toBe("passed");
    expect(repo.read(repaired.recorded)).toContain("- Failed: bp-pay");
    expect(repo.git("status", "--porcelain", "-uall")).toBe(`?? ${repaired.recorded}\n`);
    expect(stateOf(repo)).toMatchObject({ refs: before.refs, objects: before.objects });
    expect(repo.memlint("close", "bp-pay").status).toBe(1);

    repo.git("apply", repaired.patch);
    expect(repo.read(record(repo, "bp-pay").recorded)).toMatch(/- Verified: bp-pay \(cmd [\da-f]{8}\)/);
    expect(record(repo, "bp-pay").recorded).toBe(null);
    expect(repo.memlint("close", "bp-pay").status).toBe(0);
    expect(warnings(repo)).toEqual([]);
  });

  test("clears unverified-gap, until the command changes or fails", () => {
    const repo = shop(gap("bp-pay", "true", "x"));
    expect(warnings(repo)).toEqual([expect.stringContaining("no log records a pass")]);
    record(repo, "--all");
    expect(warnings(repo)).toEqual([]);
    repo.replace("memory/continuity.md", "`true`", "`false`");
    expect(warnings(repo)).toEqual([expect.stringContaining("its command has changed")]);
    record(repo, "--all");
    expect(warnings(repo)).toEqual([expect.stringContaining("its last check failed")]);
  });

  test("gives each item its own entry, and none to one that could not run", () => {
    const repo = shop(gap("bp-a", "true"), gap("bp-b", "false"), gap("bp-c", "no-such-runner"));
    const log = repo.read(record(repo, "--all").recorded);
    expect(log).toMatch(/- Verified: bp-a \(cmd \w+\)\n- Failed: bp-b\n/);
    expect(log).not.toContain("bp-c");
  });

  test.each(["--regression", "--holdout"])("records no pass while %s fails", (flag) => {
    const run = record(shop(gap("bp-a", "true")), "bp-a", flag, "false");
    expect([results(run), run.recorded]).toEqual([{ "bp-a": "unproven" }, null]);
  });

  test("records nothing for a command that was edited during the run", () => {
    const repo = shop(gap("bp-a", "true"));
    const edit = `sed s/true/false/ memory/continuity.md > ${repo.path("memory/continuity.md")}`;
    expect(record(repo, "bp-a", "--lint-hook", edit)).toMatchObject({ verdict: "passed", recorded: null });
  });
});
