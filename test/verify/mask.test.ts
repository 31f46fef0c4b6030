import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { maskFor } from "../../src/verify/mask.ts";
import { at, project } from "../support/project.ts";
import { broken, check, fix, repair } from "./support.ts";

const madeUp = (seed, length) => createHash("sha256").update(seed).digest("base64").replace(/\W/g, "").slice(0, length);
const shaped = ["ghp", madeUp("one", 36)].join("_");
const typed = ["ghp", madeUp("two", 36)].join("_");
const opaque = madeUp("three", 24);

test("no token reaches the result, the run folder or the hook", async () => {
  const [seen, source] = [project(), project({ shaped })];
  vi.stubEnv("SHOP_TOKEN", opaque);
  const say = `printf 'Error: 401 for \\033[31m%s and %s\\n' $(cat ${source.path("shaped")}) "$SHOP_TOKEN"`;
  const hook = `cp "$(dirname "$MEMLINT_FEEDBACK")"/f* ${seen.root}; ${say} | tee src/value.txt; false`;
  const run = await repair(broken(), hook, "--tests", `: ${typed}; ${say}; false`, "--envelope", "--max-attempts", "1");
  const all = JSON.stringify([run, at(run.runDir).snapshot(), seen.snapshot()]);
  for (const token of [shaped, typed, opaque]) expect(all).not.toContain(token);
  expect(JSON.parse(seen.read("feedback.json")).assertion).toBe(
    `Error: 401 for ${"•".repeat(40)} and ${"•".repeat(24)}`,
  );
  expect(run.read("logs/candidate-1/rejected.patch")).toContain("+Error: 401");
});

test("a repair that holds one of the user's tokens does not pass", async () => {
  vi.stubEnv("SHOP_TOKEN", opaque);
  const run = await repair(
    broken(),
    `${fix}; echo "$SHOP_TOKEN" > src/key.txt`,
    "--tests",
    check,
    "--max-attempts",
    "1",
  );
  expect(run.verdict).toBe("capped");
  expect(run.candidates[0].events.at(-1).diagnosis.assertion).toContain("the value of $SHOP_TOKEN");
});

test("ordinary values of variables with such names stay readable", async () => {
  const env = {
    SSH_AUTH_SOCK: "/tmp/ssh/agent.1",
    KEYMAP: "us",
    DB_PASSWORD: "postgres",
    TOKENIZERS_PARALLELISM: "false",
  };
  const text = Object.values(env).join("\n");
  expect(await (await maskFor([], env)).output(text)).toBe(text);
});
