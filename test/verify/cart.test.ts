import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, repository } from "../support/project.ts";
import { hasBwrap, verify } from "./support.ts";

const loop = ["--reproduction", "npm test -- coupon", "--require-red", "--fix-hook", "node fix.js", "--k", "1"];

async function expectRepaired(repo, ...flags) {
  const run = await verify(repo, ...loop, ...flags);
  expect(run).toMatchObject({ verdict: "passed", attempts: 1 });
  expect(JSON.parse(run.read("logs/candidate-1/feedback-1.json"))).toMatchObject({
    phase: "reproduction",
    category: "runtime",
    failing: ["test/coupon.test.js > charges the full price for an unknown coupon"],
    loci: [
      { file: "src/cart.js", line: 6 },
      { file: "test/coupon.test.js", line: 5 },
    ],
  });
  repo.git("apply", run.patch);
  expect(repo.git("status", "--porcelain")).toBe(" M src/cart.js\n");
}

test("a real bug under real vitest goes from red to passed, and the patch applies", async () => {
  const repo = repository("fixtures/verify-cart");
  // Only vitest, since a system without overlays would copy the whole of node_modules.
  mkdirSync(repo.path("node_modules/.bin"), { recursive: true });
  symlinkSync(join(checkout, "node_modules/vitest"), repo.path("node_modules/vitest"));
  symlinkSync("../vitest/vitest.mjs", repo.path("node_modules/.bin/vitest"));
  await expectRepaired(repo, "--allow-unsafe-host", "--regression", "npm test -- total");
  expect(repo.run("npm", ["test"]).status).toBe(0);
});

test.skipIf(!hasBwrap)("the same under bwrap", async () => {
  const repo = repository("fixtures/verify-cart");
  symlinkSync(join(checkout, "node_modules"), repo.path("node_modules"));
  await expectRepaired(repo, "--via", "bwrap");
});
