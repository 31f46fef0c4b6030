import { expect, test } from "vitest";
import { applyReview, archive, lint } from "../../src/index.ts";
import { repository } from "../support/project.ts";

const decision = (id, text) => `- ${text}\n  <!-- id: ${id} | created: 2026-01-01 | tier: active -->\n`;

test("a faded decision stays while tracked code is tagged with it, and goes to a person if its code has changed", async () => {
  const repo = repository({ "quiet.js": "1\n" });
  repo.write({
    ".memlint.json": '{ "code": ["*.js"] }',
    "memory/decay-policy.md": "- working_window: 0\n- active_window: 0\n- archive_window: 1\n",
    "memory/continuity.md": [
      "# Continuity\n\n## Key Decisions\n\n",
      decision("is-tagged", "Use a small cache."),
      decision("is-drafted", "Use a large cache."),
      decision("is-busy", "One tree in `Router`."),
      decision("is-quiet", "One list in `quiet.js`."),
    ].join(""),
    "cache.js": "// serves: is-tagged\n",
    "router.js": "class Router {}\n",
    // The commit that writes a decision is no sign that it is still in use.
    "quiet.js": "2\n",
  });
  repo.commit();
  repo.write({
    "memory/sessions/2026-02-01-090000.md": "Worked.\n",
    "memory/sessions/2026-02-02-090000.md": "Worked.\n",
    "router.js": "class Router { tree }\n",
  });
  repo.commit();
  repo.write({ "draft.js": "// serves: is-drafted\n" });
  const { root } = repo;

  const { findings } = await lint({ root, rules: ["overdue"] });
  expect(findings.map(({ id }) => id)).toEqual(["is-drafted", "is-busy", "is-quiet"]);
  const { archived, held, attention } = await applyReview({ root });
  expect(archived.map(({ id }) => id)).toEqual(["is-drafted", "is-quiet"]);
  expect(held).toEqual([{ id: "is-tagged", by: "a tag in cache.js" }]);
  expect(attention.find(({ id }) => id === "is-busy").message).toMatch(
    /router.js changed.*--used is-busy.*memlint archive is-busy/,
  );
  await expect(archive({ root, ids: ["is-tagged"] })).rejects.toThrow("held by a tag in cache.js");
  expect((await archive({ root, ids: ["is-busy"] })).ids).toEqual(["is-busy"]);
});
