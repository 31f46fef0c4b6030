import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { CONTINUITY, fact } from "../../support/layer.ts";
import { bin, project } from "../../support/project.ts";

const withTables = process.env.PATH.split(delimiter).find((folder) =>
  `${spawnSync(join(folder, "git"), ["init", "-h"]).stdout}`.includes("ref-format"),
);

describe.for([
  ["in files", []],
  ["in tables", ["--ref-format=reftable"]],
])("with refs %s, and no reflog", ([_, format]) => {
  const testIfPossible = test.skipIf(format.length > 0 && !withTables);

  function repositoryOf(files) {
    const { run, write, append } = project(files);
    const env = format.length > 0 ? { PATH: `${withTables}${delimiter}${process.env.PATH}` } : {};
    const git = (...args) => run("git", args, { env });
    const commit = (message = "Work") => [git("add", "-A"), git("commit", "-qm", message)];
    git("init", "-q", "-b", "main", ...format);
    git("config", "core.logAllRefUpdates", "false");
    commit();
    return { write, append, git, commit, memlint: (...args) => run(process.execPath, [bin, ...args], { env }).stdout };
  }

  testIfPossible.each([["loose"], ["packed"]])("a lint sees that a %s branch has moved", async (kept) => {
    const repo = repositoryOf({ "AGENTS.md": "See `src/cart.js`.\n", "src/cart.js": "", "src/tax.js": "" });
    // A file has no version until the clock has moved on from its last change.
    const settledLint = async () => {
      if (kept === "packed") repo.git("pack-refs", "--all");
      await setTimeout(30);
      return repo.memlint();
    };
    repo.write({ "src/cart.js": null });
    repo.commit("Drop the cart");
    expect(await settledLint()).toContain("Drop the cart");

    repo.git("update-ref", "HEAD", repo.git("commit-tree", "-p", "HEAD^", "-m", "Tidy", "HEAD^{tree}").stdout.trim());
    expect(await settledLint()).toContain('"Tidy"');
  });

  testIfPossible.each(["cherry-pick", "rebase"])("the hook sees a fact that a %s drops", (command) => {
    const repo = repositoryOf({ [CONTINUITY]: `# Memory\n\n${fact("base-rule")}` });
    for (const [id, ...branch] of [
      ["side-rule", "-c", "side"],
      ["main-rule", "main"],
    ]) {
      repo.git("switch", "-q", ...branch);
      repo.append(CONTINUITY, fact(id));
      repo.commit();
    }
    repo.git(command, "side");
    repo.git("checkout", "HEAD", "--", CONTINUITY);
    expect(repo.memlint("--staged")).toContain(`drops ${command === "rebase" ? "main-rule" : "side-rule"}`);
  });
});
