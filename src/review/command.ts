import type { WriteOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";
import type { ReviewResult } from "./model.ts";

const options = {
  apply: { type: "flag", help: "carry the plan out", local: true },
  dryRun: { type: "flag", help: "show the diff that --apply would make", local: true },
} as const satisfies OptionTable;

export const review = defineCommand({
  name: "review",
  summary: "report what needs a person, and plan the housekeeping",
  tool: {
    access: "reads",
    description:
      "The review's report: what needs a person, progress, and the housekeeping that is due. It changes nothing.",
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
