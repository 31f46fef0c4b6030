import { expect, test } from "vitest";
import { graphPage } from "../../../src/trace/page/page.ts";
import { bin, project } from "../../support/project.ts";

test("the built command writes the same page as the source, in any locale", async () => {
  const demo = project("fixtures/demo");
  const env = { LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Kathmandu" };
  const { status, stdout } = demo.run(process.execPath, [bin, "graph", "--format", "html"], { env });
  expect(status).toBe(0);
  expect(stdout).toBe(await graphPage({ root: demo.root }));
});
