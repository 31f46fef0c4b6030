import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { listed } from "../../core/model/words.ts";
import { dryRun } from "../result.ts";

const options = {
  ids: { type: "texts", usage: "<id...>", required: true, help: "the facts to move" },
  restore: { type: "flag", help: "bring them back instead" },
  dryRun,
} as const satisfies OptionTable;

export type Archiving = ValuesOf<typeof options>;

export const archive = defineCommand({
  name: "archive",
  summary: "move faded or superseded facts to the archive, all or none",
  tool: { access: "changes", description: "Move faded or superseded facts to the archive, or bring facts back." },
  options,
  run: async (request: Archiving & WriteOptions) => (await import("../archive-on-request.ts")).archive(request),
  render({ ids }, _view, { restore }) {
    const [done, already] = restore ? ["Restored", "live"] : ["Archived", "archived"];
    return ids.length > 0 ? `${done} ${listed(ids)}.` : `Already ${already}.`;
  },
});
