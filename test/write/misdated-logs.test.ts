import { expect, test } from "vitest";
import { applyReview, fix, log } from "../../src/index.ts";
import { CONTINUITY, fact, findings, layer, logs, references } from "../support/layer.ts";
import { now } from "../support/moves.ts";

const MISDATED = "memory/sessions/2962-02-02-100000.md";
const files = { [CONTINUITY]: fact("a-b"), ...logs(2), [MISDATED]: references("Created: a-b") };

test("a log from the far future is named by a lint, and by a writer that adds a log", async () => {
  const folder = layer(files);
  expect(await findings(folder, { rules: ["format"] })).toEqual([
    "date-only-session - sessions/2962-02-02-100000.md:1",
  ]);
  expect(await log({ root: folder.root, now, summary: "Work." })).toMatchObject({
    log: "2026-08-01-100000",
    findings: [{ rule: "date-only-session", file: MISDATED }],
  });
  expect((await log({ root: folder.root, now, summary: "More." })).log).toBe("2026-08-01-100001");
});

test("no log, stamp, footer or archive file takes its date, and a second review has nothing to do", async () => {
  const folder = layer({
    ...files,
    [CONTINUITY]: fact("a-b", "A.", { tier: "working" }) + fact("c-d", "C.", { tier: "superseded" }),
  });
  await fix({ root: folder.root, now });
  await applyReview({ root: folder.root, now });
  const { [MISDATED]: _, ...others } = folder.snapshot();
  expect(JSON.stringify(others)).not.toContain("2962");
  expect(others[CONTINUITY]).toContain("through 2026-08-01-100000");
  expect((await applyReview({ root: folder.root, now })).applied).toBe(false);
});

test("a log from years before a fact that it uses is named", async () => {
  const early = { "memory/sessions/2016-02-02-100000.md": references("a-b") };
  expect(await findings({ [CONTINUITY]: fact("a-b"), ...logs(2), ...early }, { rules: ["date-only-session"] })).toEqual(
    ["date-only-session - sessions/2016-02-02-100000.md:1"],
  );
});
