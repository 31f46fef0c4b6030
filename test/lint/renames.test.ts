import { expect, test } from "vitest";
import { lint } from "../../src/index.ts";
import { accepted, refusedFor, tryCommit, withMemlint } from "../support/guarded.ts";
import { brief, CONTINUITY, fact, logFile } from "../support/layer.ts";
import { repository } from "../support/project.ts";

const broken = (id) => fact(id, "X → serves: no-such-id");
const password = `${["db", "password"].join("_")}=Xk29fQ7wLm\n`;
const tagged = { [CONTINUITY]: "# C\n", ".memlint.json": '{"code":["src/**"]}', "src/a.ts": "// serves: long-gone\n" };

/** Stages everything, and counts the old findings and lists the new ones. */
async function judged(repo, options = { staged: true }) {
  repo.git("add", "-A");
  const { findings } = await lint({ root: repo.root, ...options });
  const fresh = findings.filter(({ preexisting }) => !preexisting);
  return { old: findings.length - fresh.length, new: fresh.map(brief) };
}

test("a broken tag stays old when its file is renamed and edited, and one more is new", async () => {
  const repo = repository(tagged);
  repo.write({ "src/a.ts": null, "src/b.ts": "export {};\n// serves: long-gone\n// serves: also-gone\n" });
  expect(await judged(repo)).toEqual({ old: 1, new: ["broken-trace - src/b.ts:3"] });
});

test("a copy is no rename", async () => {
  const repo = repository(tagged);
  repo.write({ "src/b.ts": tagged["src/a.ts"] });
  expect(await judged(repo)).toEqual({ old: 1, new: ["broken-trace - src/b.ts:1"] });
});

test("a folder is renamed together with its glob", async () => {
  const repo = repository(tagged);
  repo.git("mv", "src", "lib");
  repo.replace(".memlint.json", "src", "lib");
  expect(await judged(repo)).toEqual({ old: 1, new: [] });
});

test("an unreadable file is old under a new name, and another one in its place is new", async () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const repo = repository({ [CONTINUITY]: "# C\n", "memory/a.md": latin1("café") });
  repo.git("mv", "memory/a.md", "memory/b.md");
  expect(await judged(repo)).toEqual({ old: 1, new: [] });
  repo.write({ "memory/b.md": latin1("thé") });
  expect(await judged(repo)).toEqual({ old: 0, new: ["unreadable-file - b.md:1"] });
});

test("a file that is renamed into a configuration file adds no secret", async () => {
  const repo = repository({ [CONTINUITY]: "# C\n", "app.sample": password });
  repo.git("mv", "app.sample", "app.ini");
  expect(await judged(repo)).toEqual({ old: 0, new: [] });
});

test("the baseline follows a renamed file, but not a copy", async () => {
  const repo = repository(tagged);
  repo.memlint("--write-baseline");
  repo.write({ "src/a.ts": null, "src/b.ts": tagged["src/a.ts"], "src/c.ts": tagged["src/a.ts"] });
  expect(await judged(repo, {})).toEqual({ old: 0, new: ["broken-trace - src/c.ts:1"] });
});

test.each([
  ["down into a folder", "memory", "app/memory", "app"],
  ["up to the top", "app/memory", "memory", "."],
  ["with its folder", "shop/memory", "store/memory", "store"],
  ["from a folder of another name", "notes", "memory", "."],
])("a whole layer that moves %s keeps its old findings", async (_, from, to, root) => {
  const repo = repository({ [`${from}/continuity.md`]: broken("a-b"), [logFile(1).replace("memory", from)]: password });
  repo.run("mkdir", ["-p", root]);
  repo.git("mv", from, to);
  expect(await judged(repo, { root: repo.path(root), staged: true })).toEqual({ old: 2, new: [] });
  repo.append(`${to}/continuity.md`, broken("c-d"));
  repo.commit();
  expect(await judged(repo, { root: repo.path(root), range: ["HEAD~1"] })).toEqual({
    old: 2,
    new: ["broken-trace c-d continuity.md:3"],
  });
});

test("the hook of the old place checks the commit that moves a layer", () => {
  const repo = withMemlint({ "shop/memory/continuity.md": broken("a-b") });
  repo.commit();
  repo.memlint("init", "--hook", "--root", "shop");
  repo.git("mv", "shop", "store");
  repo.append("store/memory/continuity.md", broken("c-d"));
  expect(tryCommit(repo, ["-a"])).toEqual(refusedFor("c-d serves no-such-id"));
  expect(tryCommit(repo)).toEqual(accepted);
});
