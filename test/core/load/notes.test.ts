import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { openMemory } from "../../../src/core/load/open-layer.ts";
import { inspect } from "../../../src/lint/lint.ts";
import { bin, project, repository } from "../../support/project.ts";

const rolesIn = ({ graph }) => Object.fromEntries(graph.layer.files.map(({ path, role }) => [path, role]));
const onDisk = async ({ root }) => rolesIn(await openMemory({ root }));
const staged = async ({ root }) => rolesIn((await inspect({ root, staged: true })).layer);
const filled = (paths) => Object.fromEntries(paths.map((path) => [path, "# Text\n"]));

const FOUND = {
  "AGENTS.md": "instructions",
  "web/app/CLAUDE.md": "instructions",
  ".cursorrules": "instructions",
  ".clinerules/style.md": "instructions",
  "web/.cursor/rules/ui/forms.mdc": "instructions",
  ".github/copilot-instructions.md": "instructions",
  "memory-bank/techContext.md": "instructions",
  "doc/adr/0001-spool.md": "record",
  "docs/decisions/ADR-002-table.md": "record",
  "docs/decisions/api/0003-paging.md": "record",
};
const LEFT_OUT = [
  "README.md",
  "doc/adr/README.md",
  "doc/adr/notes/01-appendix.md",
  "test/fixtures/a/AGENTS.md",
  "memory/allocator.md",
];

test("the disk, the index and a folder without git have the same notes and records", async () => {
  const files = filled([...Object.keys(FOUND), ...LEFT_OUT]);
  const repo = repository(files);
  expect([await onDisk(repo), await staged(repo), await onDisk(project(files))]).toEqual([FOUND, FOUND, FOUND]);
});

test("the configuration and .adr-dir add files and take some away", async () => {
  const repo = repository({
    ...filled(["AGENTS.md", "old/AGENTS.md", "guide/a.md", "guide/a.png", "rfcs/cache.md", "design/log/001-a.md"]),
    ".adr-dir": "design/log/\r\n",
    ".memlint.json": JSON.stringify({ notes: ["guide", "!old"], records: ["rfcs/*.md"] }),
  });
  const roles = {
    "AGENTS.md": "instructions",
    "guide/a.md": "instructions",
    "rfcs/cache.md": "record",
    "design/log/001-a.md": "record",
  };
  expect([await onDisk(repo), await staged(repo)]).toEqual([roles, roles]);
});

test("a linked note is read once, where it really is", async () => {
  const repo = repository(filled(["AGENTS.md", "docs/ai.md"]));
  symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  symlinkSync("docs/ai.md", repo.path("GEMINI.md"));
  symlinkSync("nowhere", repo.path(".cursorrules"));
  repo.commit();
  const roles = { "AGENTS.md": "instructions", "docs/ai.md": "instructions" };
  expect([await onDisk(repo), await staged(repo)]).toEqual([roles, roles]);
});

test("a repeat run sees a new note that git does not track yet, unless it is ignored", async () => {
  const repo = repository({ ...filled(["AGENTS.md", "src/a/b.js"]), ".gitignore": "GEMINI.md\n" });
  repo.run("mkdir", ["-p", ".cursor/rules"]);
  const settled = () => new Promise((done) => setTimeout(done, 30)).then(() => onDisk(repo));
  await settled();
  repo.write(filled([".cursor/rules/a.mdc"]));
  expect(Object.keys(await settled())).toEqual([".cursor/rules/a.mdc", "AGENTS.md"]);
  repo.write(filled(["src/a/CLAUDE.md", "GEMINI.md"]));
  expect(Object.keys(await settled())).toEqual([".cursor/rules/a.mdc", "AGENTS.md", "src/a/CLAUDE.md"]);
});

test("a repository with no memory of any kind cannot be linted", async () => {
  const { root } = repository(filled(LEFT_OUT));
  await expect(inspect({ root })).rejects.toThrow(/no notes such as AGENTS.md/);
  await expect(inspect({ root, staged: true })).rejects.toThrow(/no notes such as AGENTS.md/);
});

test("the kept listing follows every change to the tree, and a new log or a saved file starts no git", async () => {
  const repo = repository({
    "memory/continuity.md":
      "- Ship it.\n  - require: `needle` in `src`\n  - forbid: `nail` in `src`\n  <!-- id: ship | tier: core -->\n",
    "src/a.js": "hay\n",
  });
  const home = project({ ignore: "deep\n" });
  repo.git("config", "core.excludesFile", home.path("ignore"));
  repo.run("mkdir", ["-p", "src/new/a/b/c"]);
  const failures = async (env = {}) => {
    await new Promise((done) => setTimeout(done, 30));
    const args = [bin, "--format", "json", "--rule", "required-code", "--rule", "forbidden-code"];
    return JSON.parse(repo.run(process.execPath, args, { env }).stdout).findings.map(({ rule }) => rule);
  };
  expect(await failures()).toEqual(["required-code"]);
  repo.write({ "src/new/a/b/c/deep": "needle nail\n" });
  expect(await failures()).toEqual(["required-code"]);
  home.write({ ignore: "" });
  expect(await failures()).toEqual([]);
  repo.git("add", "-A");
  expect(await failures()).toEqual(["forbidden-code"]);

  repo.write({ "memory/sessions/2026-01-01-000000.md": "# Session\n" });
  await failures();
  repo.write({ "memory/sessions/2026-01-02-000000.md": "# Session\n", "src/new/a/b/c/deep": "needle\n" });
  repo.run("sh", ["-c", "cp memory/continuity.md memory/draft && mv memory/draft memory/continuity.md"]);
  expect(await failures({ GIT_TRACE: home.path("trace") })).toEqual([]);
  expect(Object.keys(home.snapshot())).not.toContain("trace");
});
