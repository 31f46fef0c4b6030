import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, project } from "../../support/project.ts";

/** A copy of the launcher beside a small bundle, which has run once and so has left its compiled code. */
function installation() {
  const folder = project({ "lint.cjs": 'module.exports.main = () => console.log("first");' });
  cpSync(join(checkout, "dist/cli/memlint.cjs"), folder.path("memlint.cjs"));
  const run = () => folder.run(process.execPath, ["memlint.cjs"]);
  run();
  return { folder, run, codeFile: folder.path("lint.code") };
}

test("a changed bundle of the same length runs, not the code compiled from the old one", () => {
  const { folder, run } = installation();
  folder.replace("lint.cjs", "first", "other");
  expect([run().stdout, run().stdout]).toEqual(["other\n", "other\n"]);
});

test.each([
  ["overwritten in part", (code) => Buffer.from(code).fill(0xff, 60, 200)],
  ["cut short", (code) => code.subarray(0, -2)],
  ["empty", () => ""],
])("compiled code that is %s is not run, and is replaced", (_, damage) => {
  const { run, codeFile } = installation();
  const intact = readFileSync(codeFile);
  writeFileSync(codeFile, damage(intact));
  expect(run()).toEqual({ status: 0, stdout: "first\n", stderr: "" });
  expect(readFileSync(codeFile).length).toBe(intact.length);
  expect(readFileSync(codeFile).includes(Buffer.alloc(100, 0xff))).toBe(false);
});

test("intact code is used, and not written again", () => {
  const { run, codeFile } = installation();
  const { ino } = statSync(codeFile);
  run();
  expect(statSync(codeFile).ino).toBe(ino);
});
