import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { openLayer } from "../../src/core/load/open-layer.ts";
import { applyReview, archive, lint, log, supersede, writeBaseline } from "../../src/index.ts";
import { CONTINUITY, fact, findings, footer, layer, vision } from "../support/layer.ts";
import { faded, mailbox, now, QUARTER } from "../support/moves.ts";
import { repository } from "../support/project.ts";

const [one, two] = [mailbox("rota.one"), mailbox("rota.two")];
const everything = (folder) => Object.values(folder.snapshot()).join("");

test("no mask reaches an index line, a heading or a gate, and the fact finds its section again", async () => {
  const section = `## For ${one} only\n\n`;
  const folder = faded(
    `${section}${fact("a-b", `Ask ${one} first • always.`)}\n## Open Threads\n\n- [ ] Mail ${two} → serves: e-f\n` +
      fact("e-f", "E.", { tier: "superseded" }) +
      fact("g-h", `G.\n  - sets: ${one} = admin`, { tier: "core" }) +
      fact("i-j", `I.\n  - sets: ${one} = guest`, { tier: "core" }),
  );
  await applyReview({ root: folder.root, now });
  expect(everything(folder)).not.toContain("••");
  expect(folder.read("memory/archive/INDEX.md")).toContain("- a-b — Ask … first • always. — faded");
  expect(folder.read(CONTINUITY)).toMatch(/Drift: .*"Mail …".*Contradiction: facts set … to/s);
  await archive({ root: folder.root, now, ids: ["a-b"], restore: true });
  expect(folder.read(CONTINUITY)).toContain(`${section}- Ask ${one}`);
});

test("conflicts about two masked keys get a gate each", async () => {
  const setting = (id, key) => fact(id, `A.\n  - sets: ${key} = ${id}`);
  const facts = [setting("a-b", one), setting("c-d", one), setting("e-f", two), setting("g-h", two)];
  const folder = layer({ [CONTINUITY]: facts.join("") });
  await applyReview({ root: folder.root, now });
  expect(folder.read(CONTINUITY).match(/(?<=supersede the rest: ).*/g)).toEqual(["`a-b`, `c-d`.", "`e-f`, `g-h`."]);
});

test("a replaced Vision is archived with its real text and its whole footer", async () => {
  const text = `# Vision\n\n> ${footer("vision-old", { tier: "core", owner: two })}\n\nAsk ${one}.[^1]\n\n[^1]: Why.\n`;
  const repo = repository({ [CONTINUITY]: "# C\n", "memory/vision.md": text });
  repo.write(vision("vision-new"));
  await supersede({ root: repo.root, now, id: "vision-old", by: "vision-new" });
  expect(repo.read(QUARTER)).toContain(
    `  > Ask ${one}.[^1]\n  >\n  > [^1]: Why.\n\n  ${footer("vision-old", { tier: "superseded", owner: two, "superseded-by": "vision-new" })}\n`,
  );
});

test("an id that is masked names nothing, and is written nowhere", async () => {
  const repo = repository({ [CONTINUITY]: "# C\n" });
  repo.append(CONTINUITY, fact(one, "A.") + fact(two, "B."));
  expect(await findings(repo, { rules: ["malformed-footer", "duplicate-id"] })).toEqual([
    "malformed-footer - continuity.md:3",
    "malformed-footer - continuity.md:5",
  ]);
  await log({ root: repo.root, now, summary: "Work." });
  expect(everything(repo)).not.toContain("••");
});

test("a baseline holds no mask, and still accepts its findings", async () => {
  const folder = layer({ [CONTINUITY]: fact("a-b", `See [it](<for ${one} only.md>).`) });
  expect(await findings(folder)).toContain("broken-link a-b continuity.md:1");
  await writeBaseline({ root: folder.root });
  expect([folder.read(".memlint-baseline.json").includes("••"), await findings(folder)]).toEqual([false, []]);
});

test.each([
  [`pager = ${one}`, `pager = ${two}`, true],
  [`pager = ${one}`, `pager = ${one}`, false],
  [`${one} = admin`, `${two} = guest`, false],
])("`sets: %s` and `sets: %s` conflict: %s", async (a, b, conflicts) => {
  const files = { [CONTINUITY]: fact("a-b", `A.\n  - sets: ${a}`) + fact("c-d", `C.\n  - sets: ${b}`) };
  expect((await findings(files, { rules: ["conflicting-claims"] })).length > 0).toBe(conflicts);
});

test("changing only a masked value is a rewording", async () => {
  const repo = repository({
    [CONTINUITY]: `## Key Decisions\n${fact("a-b", `Page ${one}.`)}## Open Threads\n${fact("c-d", "[ ] Work → serves: a-b")}`,
  });
  repo.replace(CONTINUITY, one, two);
  repo.git("add", "-A");
  expect(await findings(repo, { staged: true, rules: ["suspect-link"] })).toEqual(["suspect-link a-b continuity.md:2"]);
});

test.each([
  [".memlint.json", JSON.stringify({ verify: { tests: "run-as rota.one" } })],
  [".memlint.json", JSON.stringify({ $schema: `ask ${one}` })],
  [".memlint-baseline.json", JSON.stringify({ version: 1, accepted: [`broken-link a-b ${one}`] })],
])("what is private in %s stays out of the cache: %s", async (file, text) => {
  const repo = repository({ [CONTINUITY]: fact("a-b", `Cached words, ${one}.`), [file]: text });
  // A file that has only just been written is not cached.
  await vi.waitUntil(async () => [...(await openLayer(repo)).source.files.values()].every(Boolean), 5000);
  await lint({ root: repo.root });
  await lint({ root: repo.root, staged: true });
  const folder = repo.path(".git/memlint/cache");
  const cache = readdirSync(folder)
    .map((name) => readFileSync(`${folder}/${name}`, "latin1").replaceAll("\0", ""))
    .join("");
  expect([cache.includes("Cached words"), cache.includes("rota.one")]).toEqual([true, false]);
});
