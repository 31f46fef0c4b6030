import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import { logPath } from "../../core/model/layout.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  summary: { type: "text", help: "what the session did; only an amendment can do without" },
  used: { type: "ids", help: "the facts that it relied on" },
  agent: { type: "text", usage: "--agent <name>", help: "who did the work (default: the agent that runs this)" },
  amend: { type: "flag", help: "extend the newest log, while it is uncommitted" },
  dryRun,
} as const satisfies OptionTable;

export type Session = ValuesOf<typeof options>;

export const log = defineCommand({
  name: "log",
  summary: "write a session log, and print its path",
  tool: {
    access: "adds",
    description:
      "Write this session's log. What it did to memory is worked out from git. Write one log a session, and amend it for more.",
  },
  options,
  run: async (request: Session & WriteOptions) => (await import("../log.ts")).log(request),
  render: ({ files, log }) => files.at(-1) ?? logPath(log),
});
