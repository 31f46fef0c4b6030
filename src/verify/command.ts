import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";
import { callerFlags, verifySettings } from "./options.ts";
import type { VerifyProgress } from "./result.ts";

const options = {
  ids: {
    type: "texts",
    usage: "[ids...]",
    help: "items whose `verify:` commands, with those of the items that serve them, must pass",
  },
  all: { type: "flag", help: "every live item's `verify:` command", heading: "What must pass:" },
  ...verifySettings,
  ...callerFlags,
  record: { type: "flag", help: "write a session log of the items' results", heading: "What is written:" },
  out: { type: "text", usage: "--out <dir>", help: "the run folder (default: inside the git folder)" },
} as const satisfies OptionTable;

export interface VerifyOptions extends ValuesOf<typeof options> {
  /** Where commands run and globs start. By default the nearest folder with a memory layer or a configuration. */
  root?: string;
  /** Stops the run, which then resolves as `interrupted`. */
  signal?: AbortSignal;
  onProgress?: (progress: VerifyProgress) => void;
}

/** It has no MCP tool, since it runs what it reads. */
export const verify = defineCommand({
  name: "verify",
  summary: "run acceptance checks, and drive a bounded repair loop",
  options,
  run: async (given: VerifyOptions) => (await import("./verify.ts")).verify(given),
});
