import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  rules: { type: "texts", help: "only these rules or families" },
  dryRun,
} as const satisfies OptionTable;

export type FixOptions = ValuesOf<typeof options> & WriteOptions;

/** On the command line it is `lint --fix`. */
export const fix = defineCommand({
  name: "fix",
  tool: { access: "changes", description: "Repair the findings of lint that are marked as fixable." },
  options,
  run: async (request: FixOptions) => (await import("../fix-findings.ts")).fix(request),
});
