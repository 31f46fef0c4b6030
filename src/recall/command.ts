import type { LayerOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";

const options = {
  words: { type: "words", usage: "[words...]", help: "what the task is about" },
  paths: { type: "texts", usage: "--path <path>", help: "files or folders that the task touches" },
  limit: { type: "count", help: "at most this many entries (default: as many as fit)" },
  budget: { type: "count", usage: "--budget <tokens>", help: "at most this many tokens (default: 2000)" },
} as const satisfies OptionTable;

export type RecallOptions = ValuesOf<typeof options> & LayerOptions;

export const recall = defineCommand({
  name: "recall",
  summary: "show the memory that matters for a task",
  tool: {
    access: "reads",
    description:
      "The facts, decisions and logs that matter for a task, best first. With no arguments, what every task should know.",
  },
  options,
  run: async (given: RecallOptions) => (await import("./recall.ts")).recall(given),
  json: async (result) => (await import("./text.ts")).recallJson(result),
  render: async (result, { colors }) => (await import("./text.ts")).renderRecall(result, colors),
});
