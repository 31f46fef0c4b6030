import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { openMemory } from "../../../src/core/load/open-layer.ts";
import { inspect } from "../../../src/lint/lint.ts";
import { project, repository } from "../../support/project.ts";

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
