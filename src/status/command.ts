import type { LayerOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";

export const status = defineCommand({
  name: "status",
  summary: "show health, where the work stands, and the next step",
  tool: {
    access: "reads",
    description:
      "Health of the project's memory, the work in hand, open gaps, gates, the last log, and the one next step. No tool can take a step that has needsShell.",
  },
  options: {},
  run: async ({ root, cache }: LayerOptions) => (await import("./status.ts")).status({ root, cache }),
  render: async (result, { colors }) => (await import("./text.ts")).renderStatus(result, colors),
});
