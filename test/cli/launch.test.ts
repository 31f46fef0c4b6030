import { expect, test } from "vitest";
import { bin, project } from "../support/project.ts";

test("a Node that is too old is named as the cause", () => {
  const folder = project({ "old.cjs": "delete process.getBuiltinModule;" });
  expect(folder.run(process.execPath, ["--require", "./old.cjs", bin])).toEqual({
    status: 2,
    stdout: "",
    stderr: `memlint needs Node 20.19, or 22.12 or later. ${process.execPath} is ${process.version}.\n`,
  });
});
