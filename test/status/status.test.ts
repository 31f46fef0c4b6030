import { describe, expect, test } from "vitest";
import { status } from "../../src/index.ts";
import { CONTINUITY, fact, layer, logs, references, vision } from "../support/layer.ts";
import { bin, project, repository } from "../support/project.ts";

describe("status", () => {
  test("leads a new repository through the whole loop", () => {
    const repo = repository({ "README.md": "A shop.\n" });
    // What the step's reason asks of a person, before its command.
    const work = {
      "confirm-vision": () => {
        repo.replace("memory/vision.md", "**DRAFT.**", "Confirmed.");
        repo.memlint("close", "confirm-vision");
      },
      implement: () => repo.write({ "basket.js": "" }),
    };
    const actions = [];
    while (actions.at(-1) !== "review" && actions.length < 20) {
      const { action, command } = repo.json("status").next;
      actions.push(action);
      work[action]?.();
      const line = command
        .replace("TEXT", `Step ${actions.length}`)
        .replace("CMD", "test -f basket.js")
        .replace(/^memlint/, `"${process.execPath}" "${bin}"`);
      expect(repo.run("sh", ["-c", line])).toMatchObject({ status: 0 });
      expect(repo.memlint("log", "--summary", `Did ${action}.`).status).toBe(0);
      repo.commit();
    }
    expect(actions).toEqual([
      "init",
      "confirm-vision",
      "derive-blueprint",
      "design",
      "implement",
      "implement",
      "verify",
      "close",
      "derive-blueprint",
      "design",
      "review",
    ]);
    expect(repo.json().summary).toMatchObject({ errors: 0 });
    expect(repo.json("status").next.action).toBe("implement");
  });

  test("exits 0 whatever it finds", () => {
    const outcome = (folder) => [
      folder.memlint("status").status,
      folder.json("status").health,
      folder.json("status").next.action,
    ];
    expect(outcome(project())).toEqual([0, "critical", "init"]);
    expect(outcome(layer({ ".memlint.json": "{" }))).toEqual([0, "critical", "fix-errors"]);
    expect(outcome(layer({ [CONTINUITY]: fact("a-b") + fact("a-b") }))).toEqual([0, "critical", "fix-errors"]);
    expect(outcome(layer({ ...vision(), [CONTINUITY]: fact("a-b", "[ ] (human gate) Choose") }))).toEqual([
      0,
      "degraded",
      "resolve-gate",
    ]);
  });

  test("is healthy with the hook and the job, and shows where to resume", () => {
    const repo = repository("fixtures/demo");
    repo.memlint("init", "--hook", "--ci", "github", "--from", "git+https://example.com/memlint.git");
    const { stdout } = repo.memlint("status");
    expect(stdout).toMatch(/^Health: healthy\n/);
    expect(stdout).not.toMatch(/node|installed|sandbox/);
    expect(stdout).toMatch(/\nIn hand\n {2}drain-outbox /);
    expect(stdout).toContain("(2 designs, 0/1 threads closed)");
    expect(stdout).toMatch(/Draining it is next\.\n\nNext: implement\n.*\n {2}memlint close drain-outbox\n$/);
  });

  test("with no Vision, names the most recently used thread, quoted for a shell", async () => {
    const { root } = layer({
      [CONTINUITY]: fact("a-b", "[ ] A") + fact("c-d", "[ ] C"),
      ...logs(2, { 1: references("a-b"), 2: references("c-d") }),
    });
    expect((await status({ root })).next.command).toBe("memlint trace c-d");
    expect((await status({ root: layer({ [CONTINUITY]: fact("a;b$(c)", "[ ] A") }).root })).next.command).toBe(
      "memlint trace 'a;b$(c)'",
    );
  });
});
