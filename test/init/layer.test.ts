import { lstatSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { continuity, layer, link, withMemlint } from "../support/guarded.ts";
import { at, project, repository } from "../support/project.ts";

const gate = "memory/open-threads/thread-confirm-vision.md";
const created = [
  "AGENTS.md",
  ".gitattributes",
  "memory/open-threads/.gitkeep",
  gate,
  "memory/vision.md",
  "memory/decay-policy.md",
  "memory/PROTOCOL.md",
  "memory/smoke-test.md",
  "memory/archive/INDEX.md",
  continuity,
];

test("a new layer has a draft Vision and a gate to confirm it", () => {
  const parent = project({ "Café <b>Shop/README.md": "" });
  const folder = at(parent.path("Café <b>Shop"));
  expect(folder.json("init")).toEqual({
    version: 1,
    applied: true,
    files: created.map((file) => ({ action: "create", file })),
    steps: [{ message: expect.stringContaining("The Vision is a draft"), lines: [] }],
  });
  expect(folder.read("memory/vision.md")).toMatch(/^# Vision: Café b Shop\n\n> \*\*DRAFT.*id: vision-cafe-b-shop \|/s);
  expect(folder.read(gate)).toMatch(/- \[ \] \(vision-bootstrap\).*<!-- id: confirm-vision \| created: \d{4}-/s);
  expect(folder.read(".gitattributes")).toBe("memory/archive/*.md merge=union\n");
  expect(Object.values(folder.snapshot()).join("")).not.toContain("{{");
});

test.each(["github", "gitlab"])("a second run with --hook and --ci %s changes nothing", (forge) => {
  const repo = withMemlint({ "package.json": '{ "devDependencies": { "memlint": "file:../memlint" } }' });
  const state = () => [repo.snapshot(), repo.read(".git/hooks/pre-commit"), repo.read(".git/config")];
  repo.memlint("init", "--hook", "--ci", forge);
  const before = state();
  expect(repo.memlint("init", "--hook", "--ci", forge)).toEqual({ status: 0, stdout: "Nothing to add.\n", stderr: "" });
  expect(state()).toEqual(before);
});

test("an existing layer is found from below, and gets only what was asked for", () => {
  const repo = withMemlint({ [continuity]: layer, "src/a.js": "" });
  expect(at(repo.path("src")).json("init", "--hook").files).toEqual([
    { action: "create", file: ".git/hooks/pre-commit" },
    { action: "create", file: ".git/hooks/pre-merge-commit" },
    { action: "extend", file: ".git/config" },
    { action: "create", file: ".git/info/attributes" },
  ]);
});

test("a repository inside another project gets its own layer", () => {
  const outer = project({ [continuity]: layer, "inner/a.js": "" });
  const inner = at(outer.path("inner"));
  inner.git("init", "-q");
  expect(inner.json("init").files.map(({ file }) => file)).toEqual(created);
});

test("files that are there keep their bytes, and a confirmed Vision needs no gate", () => {
  const vision = "# Vision\n\n> Confirmed.\n";
  const folder = project({
    "memory/vision.md": vision,
    "AGENTS.md": "\uFEFF# Rules\r\nBe kind.",
    ".gitattributes": "*.png binary\n",
  });
  expect(folder.json("init").steps).toEqual([]);
  expect(folder.read("memory/vision.md")).toBe(vision);
  expect(folder.read("AGENTS.md")).toMatch(
    /^\uFEFF# Rules\r\nBe kind\.\r\n\r\nBefore [^\n]*memory\/PROTOCOL\.md[^\n]*\r\n$/,
  );
  expect(folder.read(".gitattributes")).toBe("*.png binary\nmemory/archive/*.md merge=union\n");
  expect(Object.keys(folder.snapshot())).not.toContain(gate);
});

test("an interrupted run is finished without repeating a line", () => {
  const folder = project();
  folder.memlint("init");
  folder.write({ [continuity]: null });
  expect(folder.json("init").files).toEqual([{ action: "create", file: continuity }]);
  expect(folder.read(".gitattributes")).toBe("memory/archive/*.md merge=union\n");
});

test("--dry-run lists the files and writes none", () => {
  const repo = repository();
  const { stdout } = repo.memlint("init", "--hook", "--dry-run");
  expect(stdout).toContain(`Would create ${continuity}\nWould create .git/hooks/pre-commit\n`);
  expect(repo.snapshot()).toEqual({});
  expect(() => repo.read(".git/hooks/pre-commit")).toThrow("ENOENT");
});

test("a link inside the folder is written through, and one that leaves it is not", () => {
  const outside = project({ attributes: "" });
  const folder = project({ "RULES.md": "# Rules\n" });
  link(folder, "AGENTS.md", "RULES.md");
  link(folder, ".gitattributes", outside.path("attributes"));
  expect(folder.json("init").steps[0].lines).toEqual(["memory/archive/*.md merge=union"]);
  expect(lstatSync(folder.path("AGENTS.md")).isSymbolicLink()).toBe(true);
  expect(folder.read("RULES.md")).toContain("memory/PROTOCOL.md");
  expect(outside.snapshot()).toEqual({ attributes: "" });
});

test.each(["memory", ".github"])("nothing is written when %s is a link out of the repository", (name) => {
  const [outside, repo] = [project(), repository()];
  link(repo, name, outside.root);
  const { status, stderr } = repo.memlint("init", "--ci", "github", "--from", "https://git.example.com/memlint.git");
  expect([status, stderr]).toEqual([2, expect.stringContaining("through a link")]);
  expect([outside.snapshot(), repo.snapshot()]).toEqual([{}, {}]);
});

test.each([
  [["--dry-rn"], "unknown option"],
  [["--root", "nowhere"], "--root nowhere is not a folder"],
  [["--ci", "jenkins"], "github, gitlab"],
  [["--ci", "github"], "give --from"],
  [["--from", "https://git.example.com/memlint.git"], "Give --ci too"],
  [["--ci", "github", "--from", "memlint"], "--from takes"],
  [["--ci", "github", "--from", "https://git.example.com/${{x}}"], "--from takes"],
  [["--ci", "github", "--from", "https://me:pw@git.example.com/memlint.git"], "holds a login"],
  [["--hook", "--root", "${{ x }}"], "cannot be named safely"],
])("init %j is refused before anything is written", (args, message) => {
  const repo = repository();
  mkdirSync(repo.path("${{ x }}"));
  expect(repo.memlint("init", ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(repo.snapshot()).toEqual({});
});

test.each([
  [{}, ["--hook"], "Run `git init` first"],
  [{ memory: "" }, [], "memory is not a folder"],
  [{ "AGENTS.md": Buffer.from("\uFEFF# Rules", "utf16le") }, [], "UTF-8"],
])("a folder that is not ready is left as it was (%#)", (files, args, message) => {
  const folder = project(files);
  const before = folder.snapshot();
  expect(folder.memlint("init", ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(folder.snapshot()).toEqual(before);
});
