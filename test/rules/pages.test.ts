import { describe, expect, test } from "vitest";
import { rules } from "../../rules/index.ts";
import { lint } from "../../src/index.ts";
import { explain } from "../../src/lint/explain.ts";
import { CONTINUITY, vision } from "../support/layer.ts";
import { repository } from "../support/project.ts";

function filesIn(section) {
  const example = { before: {}, after: {}, merged: {} };
  for (const [, path, when, text] of section.matchAll(
    /^`([^`\n]+)`(?:( before the change| on the branch that is merged)?:\n\n```\w+\n(.*?)^```| is deleted\.)/gms,
  )) {
    example[!when ? "after" : when.includes("merged") ? "merged" : "before"][path] = text ?? null;
  }
  return example;
}

describe.each(explain())("$name", ({ name, page, compares, fixable }) => {
  test("has the same headings as every page", () => {
    const headings = page.replace(/^```\w+\n.*?^```/gms, "").match(/^#+ .*/gm);
    expect(headings).toEqual([`# ${name}`, "## Why it matters", "## Details", "## Failing", "## Passing"]);
  });

  test("fires once on its failing example, and not on its passing one", async () => {
    const [, failing, passing] = page.split(/^## (?:Failing|Passing)$/m).map(filesIn);
    const repo = repository({ [CONTINUITY]: "# Continuity\n", ...vision(), ...failing.before });
    if (Object.keys(failing.merged).length > 0) {
      repo.git("checkout", "-qb", "side");
      repo.write(failing.merged);
      repo.commit();
      repo.git("checkout", "-q", "main");
      repo.git("merge", "--no-ff", "--no-commit", "side");
    }
    const run = async (files) => {
      repo.write(files);
      repo.git("add", "-A");
      return (await lint({ root: repo.root, staged: compares })).findings;
    };
    const found = await run(failing.after);
    expect(found.map((finding) => [finding.rule, finding.fixable])).toEqual([[name, fixable]]);
    expect(await run(passing.after)).toEqual([]);
  });
});

test("every rule has a name of its own", () => {
  expect(new Set(rules.map(({ name }) => name)).size).toBe(rules.length);
});
