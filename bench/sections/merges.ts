import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memlint, run } from "../harness/process.ts";
import { interleave } from "../harness/timing.ts";
import type { Section } from "./section.ts";

/** Two branches that each added a decision and ran a review, so both changed continuity.md, the archive and its index. */
export const merges: Section = {
  title: "Merging two reviewed branches ÷ git alone, which conflicts",
  async measure({ workspace, runs }) {
    const { root, git } = workspace;
    for (const side of ["theirs", "ours"]) {
      workspace.reset();
      run(root, memlint("add", "decision", `Print labels the ${side} way.`));
      run(root, memlint("log", "--summary", "Chose how to print labels."));
      run(root, memlint("review", "--apply"));
      workspace.commit();
      git("tag", "-f", side);
    }
    const attributes = join(root, ".git/info/attributes");
    if (!existsSync(attributes)) workspace.installHook();
    const withDriver = readFileSync(attributes, "utf8");

    const start = (text: string): void => {
      git("reset", "-q", "--hard", "ours");
      writeFileSync(attributes, text);
    };
    const merge = (status: number, ...flags: string[]): unknown =>
      run(root, ["git", "merge", ...flags, "theirs"], status);
    const { alone, ...times } = await interleave<string>(runs, {
      alone: { before: () => start(""), timed: () => merge(1) },
      "With the driver": { before: () => start(withDriver), timed: () => merge(0, "--no-verify") },
      "With the driver and the hook": { before: () => start(withDriver), timed: () => merge(0) },
      "`lint --fix` after the conflict": {
        before: () => [start(""), merge(1)],
        timed: () => run(root, memlint("lint", "--fix")),
      },
    });
    start(withDriver);
    workspace.reset();
    return [
      ...Object.entries(times).map(([row, ms]) => ({ row, value: ms / Number(alone), ms })),
      { row: "git alone", value: Number(alone), unit: "ms" },
    ];
  },
};
