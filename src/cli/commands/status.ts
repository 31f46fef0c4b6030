import type { Command } from "commander";
import { addCommand, type CommonOptions, print, repeated, wholeNumber } from "../command.ts";

export function statusCommands(program: Command): void {
  addCommand(program, "status", "show health, where the work stands, and the next step").action(
    async (flags: CommonOptions) => {
      const [{ status }, { renderStatus }] = await Promise.all([
        import("../../status/status.ts"),
        import("../../status/text.ts"),
      ]);
      const result = await status({ root: flags.root });
      await print(flags, result, (colors) => renderStatus(result, colors));
    },
  );

  addCommand(program, "recall [words...]", "show the memory that matters for a task")
    .option("--path <path>", "a file or folder that the task touches (repeatable)", repeated)
    .option("--limit <n>", "at most this many entries (default: 20)", wholeNumber(1))
    .option("--budget <tokens>", "at most this many tokens (default: 2000)", wholeNumber(1))
    .action(async (words: string[], flags: CommonOptions & { path?: string[]; limit?: number; budget?: number }) => {
      const [{ recall }, { renderRecall }] = await Promise.all([
        import("../../recall/recall.ts"),
        import("../../recall/text.ts"),
      ]);
      const result = await recall({ ...flags, words: words.join(" "), paths: flags.path });
      await print(flags, result, (colors) => renderRecall(result, colors));
    });
}
