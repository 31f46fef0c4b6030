import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lint, loadGraph } from "../../src/index.ts";
import { brief, CONTINUITY, corpus, fact, footer } from "../support/layer.ts";
import { repository } from "../support/project.ts";

const planted = (id, text, fields) => fact(id, text, { created: "2030-01-01", tier: "core", ...fields });
const gap = (id, tail, box = " ") => planted(id, `[${box}] (blueprint) Planted${tail}`);
const DECISIONS = "## Key Decisions, planted\n";

/** Each fault is text to append to continuity.md, in which `@` marks the line of the one finding. */
const faults = (vision) => {
  const traced = ` → serves: ${vision}`;
  return [
    ["broken-trace", `@${gap("bp-planted", `${traced}x`)}`],
    ["orphan-gap", `@${gap("bp-planted", "")}`],
    ["untraced-design", `${DECISIONS}@${planted("planted-one", "Planted")}`],
    ["broken-origin", planted("planted-one", "Planted", { origin: "2020-01-01-000000" }).replace("  <!--", "@  <!--")],
    ["broken-link", `@${planted("planted-one", "See [[never-written]].")}`],
    ["broken-link", `@${planted("planted-one", "See [this](never-written.md).")}`],
    ["dangling", planted("planted-one", "Planted", { supersedes: "never-written" }).replace("  <!--", "@  <!--")],
    [
      "serves-superseded",
      `${planted("planted-old", "Old", { tier: "superseded" })}@- [ ] Work → serves: planted-old\n`,
    ],
    ["altitude-inversion", `${planted("planted-work", "[ ] Work")}@${gap("bp-planted", " → serves: planted-work")}`],
    ["trace-cycle", `@${gap("bp-planted", " → serves: bp-other")}${gap("bp-other", " → serves: bp-planted")}`],
    ["trace-cycle", `@${gap("bp-planted", " → serves: bp-planted")}`],
    ["serves-non-goal", `@${gap("bp-planted", " → serves: planted-non-goal")}`],
    ["dead-claim", planted("planted-one", "Planted\n@  - forbid: /[a-/ in `lib/**`")],
    [
      "conflicting-claims",
      planted("planted-one", "A\n  - sets: planted.key = a") + planted("planted-two", "B\n@  - sets: Planted.Key = b"),
    ],
    ["closed-gap-open-work", `${gap("bp-planted", traced, "x")}@- [ ] Work → serves: bp-planted\n`],
    ["open-contradiction", "@- [ ] **Drift:** the plan serves: nothing-known\n"],
    ["unverified-gap", `@${gap("bp-planted", `${traced}\n  - verify: \`true\``, "x")}`],
  ];
};

const layers = [
  ["the demo", "fixtures/demo"],
  ...["agent-memory", "simple-proxy"].map((name) => [name, corpus && join(corpus, name)]),
];

describe.each(layers)("a fault planted in %s", (_, folder) => {
  test.skipIf(!folder)("is exactly one new finding, at its line", async () => {
    const repo = repository(folder);
    const { root } = repo;
    repo.append("memory/vision.md", `\n## Non-goals, planted\n\n- Never.\n  ${footer("planted-non-goal")}\n`);
    const healthy = `${repo.read(CONTINUITY)}\n## Planted\n\n`;
    const vision = (await loadGraph({ root })).nodes.find(
      ({ kind, state }) => kind === "vision" && state === "live",
    ).id;
    const before = (await lint({ root })).findings.map(brief);
    const added = async () =>
      (await lint({ root })).findings
        .filter((finding) => !before.includes(brief(finding)))
        .map(({ rule, file, line }) => [rule, file, line]);

    for (const [rule, text] of faults(vision)) {
      repo.write({ [CONTINUITY]: healthy + text.replace("@", "") });
      expect(await added()).toEqual([[rule, CONTINUITY, (healthy + text.split("@")[0]).split("\n").length]]);
    }

    repo.write({
      [CONTINUITY]: healthy + planted("planted-one", "No eval\n  - forbid: `eval(` in `lib/**`"),
      "lib/a.js": "ok();\neval(x);\n",
      "other/a.js": "eval(x);\n",
    });
    repo.git("add", "-A");
    expect(await added()).toEqual([["forbidden-code", "lib/a.js", 2]]);

    repo.write({
      [CONTINUITY]: healthy,
      ".memlint.json": '{ "code": ["lib"] }',
      "lib/a.js": `// serves: ${vision}\n// serves: never-written\n`,
    });
    expect(await added()).toEqual([["broken-trace", "lib/a.js", 2]]);

    repo.write({
      "lib/a.js": "ok();\n",
      "docs/arch-decisions/RFC.md": `## RFC-0001 — A\n**Status:** Accepted · **Formalizes:** never-written\n`,
    });
    expect(await added()).toEqual([["adr-mismatch", "docs/arch-decisions/RFC.md", 2]]);
  });
});
