import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { listed } from "../../core/model/words.ts";
import { dryRun } from "../result.ts";

const options = {
  id: { type: "text", usage: "<old>", required: true, help: "the old fact's id" },
  by: { type: "text", usage: "--by <new>", help: "the id of the fact that replaces it" },
  retarget: { type: "flag", help: "point the links to it at its successor" },
  dryRun,
} as const satisfies OptionTable;

export type Supersession = ValuesOf<typeof options>;

export const supersede = defineCommand({
  name: "supersede",
  summary: "mark a fact as no longer true, and list what that affects",
  tool: { access: "changes", description: "Mark a fact as no longer true, and list what was built on it." },
  options,
  run: async (request: Supersession & WriteOptions) => (await import("../supersede.ts")).supersede(request),
  render({ id, by, affected, retargeted, unserved, retired, gate }) {
    const lines = [
      `${id} is superseded${by ? ` by ${by}` : ""}.`,
      ...retired.map((claim) => `That retires its claim ${claim}`),
      ...(affected.length > 0 ? ["Check what was built on it:"] : []),
      ...affected.map(
        ({ id, kind, file, line }) =>
          `  ${file}:${line}  ${kind === "code" ? "code tag" : id}${retargeted.includes(id) ? "  (retargeted)" : ""}`,
      ),
      ...(unserved.length > 0
        ? [`${id} served ${listed(unserved)}, and its successor does not. Add the link if it should.`]
        : []),
      ...(gate ? [`The gate ${gate} stays open until a person has checked.`] : []),
    ];
    return lines.join("\n");
  },
});
