import type { LintResult } from "../../src/core/model/finding.ts";
import type { GraphView } from "../../src/trace/model.ts";
import { memlint, run } from "../harness/process.ts";
import { linted, uncached } from "../harness/states.ts";
import { interleave } from "../harness/timing.ts";
import type { Section } from "./section.ts";

export const writers: Section = {
  title: "Time ÷ a lint with no cache",
  async measure({ workspace, runs }) {
    workspace.reset();
    const ask = (name: string): unknown =>
      JSON.parse(run(workspace.root, memlint(name, "--format", "json")).stdout.toString());
    const { nodes } = ask("graph") as GraphView;
    const faded = (ask("lint") as LintResult).findings.find(({ rule }) => rule === "overdue")?.id;
    const thread = nodes.find(({ id, kind, state }) => kind === "thread" && state === "open" && !id.includes(":"))?.id;
    const decision = nodes.find(({ kind }) => kind === "decision")?.id;
    if (!faded || !thread || !decision) throw new Error("The layer gives the writers nothing to do.");

    const times = await interleave(runs, {
      lint: uncached(workspace, memlint()),
      "`review --apply`, no cache": uncached(workspace, memlint("review", "--apply")),
      "`review --apply`, warm": linted(workspace, memlint("review", "--apply")),
      "`lint --fix`, warm": linted(workspace, memlint("lint", "--fix")),
      "`add`, warm": linted(workspace, memlint("add", "decision", "Print labels at the depot.")),
      "`edit`, warm": linted(workspace, memlint("edit", decision, "--text", "Print labels at the depot.")),
      "`close`, warm": linted(workspace, memlint("close", thread)),
      "`supersede`, warm": linted(workspace, memlint("supersede", decision)),
      "`archive`, warm": linted(workspace, memlint("archive", faded)),
      "`log`, warm": linted(workspace, memlint("log", "--summary", "Checked the labels.", "--used", decision)),
    });
    const { lint, ...written } = times;
    return [
      ...Object.entries(written).map(([row, ms]) => ({
        row,
        value: ms / lint,
        ms,
        atMost: row.startsWith("`review") ? 2 : undefined,
      })),
      { row: "The lint", value: lint, unit: "ms" },
    ];
  },
};
