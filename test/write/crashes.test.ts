import { execFile } from "node:child_process";
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { openLayer } from "../../src/core/load/open-layer.ts";
import { CONTINUITY, fact, logs, references } from "../support/layer.ts";
import { bin, checkout, env, project, repository } from "../support/project.ts";

const files = {
  ...logs(25, { 25: references("came-back", "new-way") }),
  [CONTINUITY]: `## Notes\n${fact("faded-one", "See [it](notes.md).")}${fact("new-way", "After [that](open-threads/thread-done-one.md).")}${fact("old-way", "O.", { tier: "core" })}`,
  "memory/open-threads/thread-done-one.md": `# Title\n\n${fact("done-one", "[x] Done[^1]")}\n[^1]: Why.\n`,
  "memory/open-threads/thread-the-work.md": fact("the-work", "[ ] Work → serves: old-way"),
  "memory/notes.md": "Notes.\n",
  "memory/archive/2026-Q1.md":
    fact("came-back", "Back.", { tier: "archived" }) + fact("long-gone", "Gone.", { tier: "archived" }),
  "memory/archive/INDEX.md": "- came-back — Back. — faded — 2026-Q1.md\n- long-gone — Gone. — faded — 2026-Q1.md\n",
};

const failing = (repo, how, args) =>
  repo.run(process.execPath, ["-r", join(checkout, "test/support/fail-write.cjs"), bin, ...args], {
    env: { FAIL_WRITE: how },
  });

async function stateOf({ root }) {
  const { layer } = (await openLayer({ root })).graph;
  return {
    facts: layer.facts.map(({ id, place, footer }) => `${id} ${place} ${footer.tier}`).sort(),
    indexed: layer.index.map(({ id }) => id).sort(),
    logs: layer.logs.length,
    stamps: layer.state.length,
  };
}

describe.each([
  [["review", "--apply"], 9],
  [["archive", "faded-one", "done-one"], 4],
  [["archive", "long-gone", "--restore"], 4],
  [["supersede", "old-way", "--by", "new-way"], 2],
  [["log", "--summary", "Work.", "--used", "came-back"], 4],
  [["lint", "--fix"], 3],
])("%j", (args, leastWrites) => {
  test.each(["fail", "kill"])("loses nothing to a %s at any write, and a rerun finishes it", async (how) => {
    // The copies share what reading the original has cached.
    const original = repository(files);
    const ids = (await stateOf(original)).facts.map((entry) => entry.split(" ")[0]);
    const whole = project(original.root);
    expect(whole.memlint(...args).status).toBe(0);
    const expected = await stateOf(whole);

    for (let nth = 1; ; nth++) {
      const repo = project(original.root);
      const { status, stderr } = failing(repo, `${how} ${nth}`, args);
      if (status === 0) return expect(nth).toBeGreaterThan(leastWrites);
      expect([status, stderr]).toEqual(
        how === "kill" ? [null, ""] : [2, expect.stringMatching(/^memlint: Cannot write memory\/.*EIO[^\n]*\n$/)],
      );
      expect((await stateOf(repo)).facts.map((entry) => entry.split(" ")[0])).toEqual(expect.arrayContaining(ids));
      // Stands in for the few seconds after which a dead holder's lock is taken over.
      for (const lock of readdirSync(repo.path(".git")).filter((name) => name.endsWith(".lock")))
        utimesSync(repo.path(`.git/${lock}`), 1, 1);
      expect(repo.memlint(...args).status).toBe(0);
      expect(await stateOf(repo)).toEqual(expected);
      expect(Object.keys(repo.snapshot()).filter((path) => !path.endsWith(".md"))).toEqual([]);
    }
  });
});

test("a file that someone changes meanwhile is not overwritten", () => {
  const repo = repository(files);
  expect(failing(repo, "meddle 1", ["archive", "faded-one"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another program changed it"),
  });
  expect(repo.read(CONTINUITY)).toBe(`${files[CONTINUITY]}\nA person's edit.\n`);
});

test("a write that is cut short, as on a full disk, replaces nothing", () => {
  const repo = repository({ ...files, [CONTINUITY]: files[CONTINUITY] + "\nProse.\n".repeat(2000) });
  const before = repo.snapshot();
  const { status, stderr } = repo.run("bash", [
    "-c",
    `ulimit -f 8; exec "$0" --import "data:text/javascript,process.on('SIGXFSZ',()=>{})" "$1" add decision More`,
    process.execPath,
    bin,
  ]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/Cannot write memory\/continuity.md: EFBIG.*Nothing was written/),
  ]);
  expect(repo.snapshot()).toEqual(before);
});

test("twenty adds at once give twenty facts", async () => {
  const repo = repository({ [CONTINUITY]: "# C\n" });
  const adding = Array.from({ length: 20 }, () =>
    promisify(execFile)(process.execPath, [bin, "add", "decision", "The same text"], { cwd: repo.root, env }),
  );
  const ids = (await Promise.all(adding)).map(({ stdout }) => stdout.trim());
  expect(
    repo
      .json("graph")
      .nodes.map(({ id }) => id)
      .sort(),
  ).toEqual([...new Set(ids)].sort());
  expect(repo.json().summary).toMatchObject({ live: 20, errors: 0 });
});
