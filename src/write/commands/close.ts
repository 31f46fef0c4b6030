import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  id: { type: "text", usage: "<id>", required: true, help: "the thread's id" },
  note: { type: "text", help: "how it ended" },
  dropped: { type: "flag", help: "it was given up" },
  force: { type: "flag", help: "close a gap that open work serves, or that is not verified" },
  dryRun,
} as const satisfies OptionTable;

export type Closing = ValuesOf<typeof options>;

export const close = defineCommand({
  name: "close",
  summary: "tick a thread",
  tool: { access: "changes", description: "Tick an open thread or gap. It refuses a gate, which is for a person." },
  options,
  run: async (request: Closing & WriteOptions) => (await import("../close.ts")).close(request),
  render: ({ id, applied }, _view, { dropped }) =>
    applied ? `${dropped ? "Dropped" : "Closed"} ${id}.` : `${id} was already closed.`,
});
