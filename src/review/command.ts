import type { WriteOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";
import { dryRun } from "../write/result.ts";
import type { ReviewResult } from "./model.ts";

const options = {
  apply: { type: "flag", help: "carry the plan out", local: true },
  dryRun: { type: "flag", help: "show the diff that --apply would make", local: true },
} as const satisfies OptionTable;

const openFirst = ({ state }: { state?: unknown }): number => Number(state !== "open");

export const review = defineCommand({
  name: "review",
  summary: "report what needs a person, and plan the housekeeping",
  tool: {
    access: "reads",
    description:
      "The review's report: what needs a person, progress, and the housekeeping that is due. It changes nothing.",
    rank: openFirst,
  },
  options,
  formats: ["markdown", "json", "html"],
  async run(given: ValuesOf<typeof options> & WriteOptions): Promise<ReviewResult> {
    const { applyReview, planReview } = await import("./review.ts");
    return given.apply || given.dryRun ? applyReview(given) : planReview(given);
  },
  render: async (result) => (await import("./markdown.ts")).renderReview(result),
  async page(given) {
    const { applyReview, reviewPage } = await import("./review.ts");
    const result = given.apply || given.dryRun ? await applyReview(given) : undefined;
    return { result, html: await reviewPage(given, result) };
  },
});

/** On the command line it is `review --apply`. As a tool of its own, it leaves the report read-only. */
export const applyReview = defineCommand({
  name: "apply_review",
  tool: {
    access: "changes",
    description: "Carry the review out: archive what has faded, refresh the footers and raise the gates that are due.",
    rank: openFirst,
  },
  options: { dryRun },
  run: async (given: WriteOptions) => (await import("./review.ts")).applyReview(given),
});
