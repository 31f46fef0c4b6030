import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { init } from "../../src/index.ts";
import { findings } from "../support/layer.ts";
import { project } from "../support/project.ts";

const pointed = async ({ root }) =>
  (await init({ root })).files.map(({ file }) => file).filter((file) => !/^memory\/|^\.gitattributes/.test(file));

test("each instruction file that the repository has leads to the protocol", async () => {
  const files = ["CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md", ".cursorrules"];
  const folder = project(Object.fromEntries(files.map((file) => [file, "Be brief.\n"])));
  expect(await pointed(folder)).toEqual(["AGENTS.md", ...files]);
  expect(folder.read(files[2])).toMatch(/^Be brief\.\n\nBefore .*\(\.\.\/memory\/PROTOCOL\.md\)/);
  expect((await findings(folder)).filter((finding) => !/vision/.test(finding))).toEqual([]);
  expect(await pointed(folder)).toEqual([]);
});

test("a file that imports AGENTS.md, or is the same file, gets no second pointer", async () => {
  const folder = project({ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n" });
  symlinkSync("AGENTS.md", folder.path("GEMINI.md"));
  expect(await pointed(folder)).toEqual(["AGENTS.md"]);
});

test("a second init reaches a file that came later", async () => {
  const folder = project({ ".gemini/settings.json": "{}" });
  expect(await pointed(folder)).toEqual(["AGENTS.md", "GEMINI.md"]);
  folder.write({ "CLAUDE.md": "Be brief.\n" });
  expect(await pointed(folder)).toEqual(["CLAUDE.md"]);
});
