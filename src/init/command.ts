import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";

const options = {
  hook: { type: "flag", help: "lint each commit" },
  ci: { type: ["github", "gitlab"], usage: "--ci <forge>", help: "lint each pull request" },
  from: {
    type: "text",
    usage: "--from <source>",
    help: "where the CI job gets memlint: a tarball's path or URL, or a git URL",
  },
  layer: {
    type: "flag",
    usage: "--no-layer",
    help: "guard the notes and records that are there, with the hook and the job alone",
  },
  dryRun: { type: "flag", help: "list what would be written" },
} as const satisfies OptionTable;

export type InitOptions = ValuesOf<typeof options> & { root?: string };

export const init = defineCommand({
  name: "init",
  summary: "create a memory layer, a pre-commit hook and a CI job",
  options,
  run: async (given: InitOptions) => (await import("./init.ts")).init(given),
  render: async (result, { colors }) => (await import("./text.ts")).renderInit(result, colors),
});
