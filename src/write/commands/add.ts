import type { WriteOptions } from "../../core/load/options.ts";
import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { dryRun } from "../result.ts";

const options = {
  kind: {
    type: ["decision", "invariant", "convention", "gap", "thread"],
    usage: "<kind>",
    required: true,
    help: "what it is",
  },
  text: {
    type: "text",
    usage: "<text>",
    required: true,
    help: "one or two sentences, and any sub-bullets on lines below",
  },
  id: { type: "text", usage: "--id <id>", help: "lower-case words joined by hyphens (default: made from the text)" },
  serves: { type: "ids", help: "what it serves; a gap serves the Vision by default" },
  verify: { type: "text", usage: "--verify <command>", help: "its acceptance command" },
  claims: {
    type: "texts",
    usage: "--claim <claim>",
    help: "what lint checks, such as 'forbid: `eval(` in `src/**`', the same with require:, or 'sets: KEY = VALUE'",
  },
  dryRun,
} as const satisfies OptionTable;

export type NewFact = ValuesOf<typeof options>;

export const add = defineCommand({
  name: "add",
  summary: "add a fact, and print its id",
  tool: { access: "adds", description: "Add a fact to memory, and get its id." },
  options,
  run: async (request: NewFact & WriteOptions) => (await import("../add.ts")).add(request),
  render: ({ id }) => id,
  notes: ({ id, similar }) =>
    similar.map(
      (other) =>
        `${other.id} says nearly the same: ${other.title}\n  If ${id} replaces it, run \`memlint supersede ${other.id} --by ${id}\`.`,
    ),
});
