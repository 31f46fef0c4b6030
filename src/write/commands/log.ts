import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  summary: { type: "text", required: true, help: "what the session did" },
  used: { type: "ids", help: "the facts that it relied on" },
  agent: { type: "text", usage: "--agent <name>", help: "who did the work" },
  dryRun,
} as const satisfies OptionTable;

export type Session = ValuesOf<typeof options>;

export const log = defineCommand({
  name: "log",
  summary: "write a session log, and print its path",
  tool: {
    access: "adds",
    description: "Write this session's log. What was created, closed and superseded is worked out from git.",
  },
  options,
  run: async (request: Session & WriteOptions) => (await import("../log.ts")).log(request),
  render: ({ files }) => files.at(-1) ?? "",
});
