import { expect, test } from "vitest";
import { at, checkout } from "./support/project.ts";

test("the demo of stale references prints what the manual shows", () => {
  const [, command, output] = /^```console\n\$ (.*)\n([\s\S]*?)^```/m.exec(at(checkout).read("docs/code-drift.md"));
  expect(at(checkout).run("sh", ["-c", command])).toEqual({ status: 0, stdout: output, stderr: "" });
});
