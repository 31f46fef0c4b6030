import { expect, test } from "vitest";
import { CONTINUITY, fact, layer, logs, vision } from "../support/layer.ts";
import { connect } from "../support/mcp.ts";
import { repository } from "../support/project.ts";

test("a task goes from its first recall to its log through MCP alone", async () => {
  const repo = repository("fixtures/demo");
  const { call } = await connect(repo.path("src/payments"));
  expect((await call("recall", { words: "backoff" })).entries[0].id).toBe("retry-backoff");
  expect((await call("status")).inHand.map(({ id }) => id)).toContain("drain-outbox");
  expect((await call("trace", { target: "drain-outbox" })).up).toHaveLength(3);

  const claims = ["forbid: `setInterval(` in `src/**`"];
  await call("add", { kind: "decision", text: "No timmers.", id: "no-timers", serves: ["bp-survive-outages"], claims });
  await call("edit", { id: "no-timers", text: "No timers." });
  repo.append("src/payments/retry.ts", "setInterval(drain);\n");
  const errors = async () => (await call("lint")).findings.filter(({ severity }) => severity === "error");
  expect(await errors()).toMatchObject([{ rule: "forbidden-code", id: "no-timers" }]);
  expect((await call("explain", { rule: "forbidden-code" })).rules).toHaveLength(1);
  repo.replace("src/payments/retry.ts", "setInterval(", "onIdle(");
  await call("close", { id: "drain-outbox" });
  await call("supersede", { id: "staging-reset" });
  const { files } = await call("log", { summary: "Drained the outbox.", used: ["retry-backoff"] });
  expect(repo.read(files.at(-1))).toMatch(
    /\*\*Agent:\*\* test-agent\n.*- Referenced: retry-backoff\n- Created: no-timers\n- Superseded: staging-reset \(invalidated\)\n- Closed: drain-outbox\n$/s,
  );

  expect((await call("apply_review")).archived).toMatchObject([{ id: "staging-reset" }]);
  repo.replace("memory/archive/INDEX.md", /^- staging-reset .*\n/m, "");
  expect((await call("fix")).fixed).toBe(1);
  repo.git("add", "-A");
  // All that is left is the gate that the review raised.
  expect((await call("lint", { staged: true })).findings.filter(({ preexisting }) => !preexisting)).toMatchObject([
    { id: "drift-retry-fixed" },
  ]);
});

test("the tools that are marked read-only write nothing, and bad calls are errors", async () => {
  const repo = repository("fixtures/demo");
  const before = repo.snapshot();
  const { client, raw, call } = await connect(repo.root);
  const { tools } = await client.listTools();
  expect(
    tools
      .map(({ name, annotations }) => `${name}${annotations.readOnlyHint ? "" : "!"}`)
      .sort()
      .join(" "),
  ).toBe("add! apply_review! archive! close! edit! explain fix! lint log! recall review status supersede! trace");
  for (const { name } of tools.filter(({ annotations }) => annotations.readOnlyHint))
    await call(name, name === "trace" ? { target: "vision-shop" } : {});
  for (const [name, args] of [
    ["add", { kind: "wish", text: "X" }],
    ["lint", { root: "/" }],
    ["review", { apply: true }],
    ["close", { id: "no-such-id" }],
    ["trace", {}],
    ["log", {}],
    ["verify", {}],
  ]) {
    expect((await raw(name, args)).isError).toBe(true);
  }
  expect(repo.snapshot()).toEqual(before);
});

test("no tool settles a gate, and status gives no command that does", async () => {
  const folder = layer({ [CONTINUITY]: fact("no-eval", "No eval.\n  - forbid: `eval(` in `*.js`"), "a.js": "" });
  const { raw, call } = await connect(folder.root);
  const { gate: id } = await call("supersede", { id: "no-eval" });
  const before = folder.snapshot();
  for (const [name, args] of [
    ["close", { id, force: true }],
    ["close", { id, dropped: true }],
    ["supersede", { id }],
    ["edit", { id, text: "All is well." }],
    ["archive", { ids: [id] }],
  ]) {
    expect((await raw(name, args)).isError).toBe(true);
  }
  expect(folder.snapshot()).toEqual(before);
  expect((await call("status")).next).toMatchObject({ action: "resolve-gate", command: "memlint trace guard-no-eval" });
  expect(folder.memlint("close", id).status).toBe(0);
});

test("a step that needs a shell says so", async () => {
  const gap = fact("bp-a", "[ ] (blueprint) A → serves: vision-shop\n  - verify: `true`");
  const { raw, call } = await connect(
    layer({ ...vision(), [CONTINUITY]: gap + fact("a-b", "[x] B → serves: bp-a") }).root,
  );
  expect((await call("status")).next).toMatchObject({ action: "verify", needsShell: true });
  expect((await raw("close", { id: "bp-a" })).content[0].text).toMatch(/`memlint verify` needs a shell/);
});

test("every answer is short on a large layer, keeps what matters most, and says what it left out", async () => {
  const many = (make) => Array.from({ length: 300 }, (_, at) => make(at)).join("");
  const { root } = layer({
    ...vision(),
    ...logs(25),
    [CONTINUITY]:
      many((at) => fact(`note-${at}`, `订单缓存 ${at}。${"每天清空，".repeat(20)}`)) +
      fact("bp-big", `[ ] (blueprint) Big. → serves: vision-shop\n\n  ${"A long story. ".repeat(2000)}`) +
      many((at) => fact(`work-${at}`, `[ ] Work ${at} → serves: bp-big`)) +
      fact("bp-last", "[ ] (blueprint) Last → serves: vision-shop") +
      many((at) => fact(`gate-${at}`, `[ ] (human gate) Choose ${at}`)) +
      fact("z-z", "Broken → serves: no-such-id"),
  });
  const { raw } = await connect(root);
  const cut = async (name, args) => {
    const answer = await raw(name, args);
    expect(Buffer.byteLength(JSON.stringify(answer))).toBeLessThan(30_500);
    expect(answer.structuredContent.leftOut).toMatch(/leaves out \d+ (items|characters) of /);
    return answer.structuredContent;
  };
  const { down, leftOut } = await cut("trace", { target: "vision-shop" });
  expect(down.map(({ id }) => id)).toEqual(expect.arrayContaining(["bp-big", "bp-last"]));
  expect(leftOut).toContain(`${302 - down.length} items of down`);
  expect((await cut("lint")).findings.map(({ id }) => id)).toContain("z-z");
  await cut("trace", { target: "bp-big" });
  await cut("status");
  await cut("review");
  await cut("recall", { words: "订单", budget: 100_000 });
  await cut("apply_review", { dryRun: true });
  await cut("supersede", { id: "bp-big", dryRun: true });
  expect(JSON.stringify(await raw("close", { id: "x".repeat(100_000) })).length).toBeLessThan(3000);
});
