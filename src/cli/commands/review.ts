import type { Command } from "commander";
import { addCommand, type CommonOptions, print } from "../command.ts";
import { noteFindings, printEdit } from "../print-edit.ts";

export function reviewCommand(program: Command): void {
  addCommand(program, "review", "report what needs a person, and plan the housekeeping", ["markdown", "json", "html"])
    .option("--apply", "carry the plan out")
    .option("--dry-run", "print the diff that --apply would make")
    .action(async (flags: CommonOptions & { apply?: true; dryRun?: true }) => {
      const { applyReview, planReview, reviewPage } = await import("../../app/review.ts");
      if (flags.dryRun) return printEdit(flags, await applyReview(flags), "");
      const applied = flags.apply && (await applyReview(flags));
      const result = applied ?? (await planReview(flags));
      if (applied) noteFindings(flags, applied);
      await print(flags, result, async () =>
        flags.format === "html"
          ? (await import("../../report/html/page.ts")).renderPage(await reviewPage(flags, result))
          : (await import("../../report/review.ts")).renderReview(result),
      );
    });
}
