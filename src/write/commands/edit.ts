import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  id: { type: "text", usage: "<id>", required: true, help: "the fact's id, which stays" },
  text: { type: "text", help: "its new words; tags, links and claims stay, and sub-bullets unless this has some" },
  serves: { type: "ids", help: "all that it serves from now on" },
  claims: {
    type: "texts",
    usage: "--claim <claim>",
    help: "a claim to add, or to put in place of the one with the same pattern or key",
  },
  dropClaims: { type: "texts", usage: "--drop-claim <claim>", help: "a claim to remove" },
  verify: { type: "text", usage: "--verify <command>", help: "its new acceptance command" },
  reopen: { type: "flag", help: "untick a closed thread, and bring it back if it is archived" },
  dryRun,
} as const satisfies OptionTable;

export type FactEdit = ValuesOf<typeof options>;

export const edit = defineCommand({
  name: "edit",
  summary: "reword a fact, change its links or claims, or reopen a thread",
  tool: {
    access: "changes",
    description:
      "Correct a fact's words, links or claims, or reopen a thread. If it is no longer true, use supersede instead.",
  },
  options,
  run: async (request: FactEdit & WriteOptions) => (await import("../edit-fact.ts")).editFact(request),
  render: ({ id, applied }) => (applied ? `Edited ${id}.` : `${id} is like that already.`),
});
