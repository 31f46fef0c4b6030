import type { Command } from "commander";
import { addCommand, type CommonOptions, print } from "../command.ts";
import { noteFindings, printEdit } from "../print-edit.ts";

export function reviewCommand(program: Command): void {
  addCommand(program, "review", "report what needs a person, and plan the housekeeping", ["markdown", "json", "html"])
    .option("--apply", "carry the plan out")
    .option("--dry-run", "print the diff that --apply would make")
    .action(async (flags: CommonOptions & { apply?: true; dryRun?: true }) => {
      const { applyReview, planReview, reviewPage } = await import("../../review/review.ts");
      if (flags.dryRun) return printEdit(flags, await applyReview(flags), "");
      const applied = flags.apply && (await applyReview(flags));
      if (applied) noteFindings(flags, applied);
      if (flags.format === "html") return print(flags, { version: 1 }, () => reviewPage(flags, applied));
      const result = applied ?? (await planReview(flags));
      await print(flags, result, async () => (await import("../../review/markdown.ts")).renderReview(result));
    });
}
