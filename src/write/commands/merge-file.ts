import { defineCommand } from "../../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../../core/model/options.ts";
import { plural } from "../../core/model/words.ts";

const options = {
  base: { type: "text", usage: "<base>", required: true, help: "the file with the common ancestor's version" },
  ours: { type: "text", usage: "<ours>", required: true, help: "the file with our version, which gets the result" },
  theirs: { type: "text", usage: "<theirs>", required: true, help: "the file with their version" },
  path: { type: "text", usage: "--path <path>", required: true, help: "which file of the repository they are" },
  markerSize: { type: "count", help: "the length of conflict markers (default: 7)" },
} as const satisfies OptionTable;

/** The driver goes by the word that this prints. An exit status would not tell a conflict from a crash. */
export const mergeFile = defineCommand({
  name: "merge-file",
  summary: "merge three versions of a memory file by id, as git's merge driver",
  options,
  run: async ({ base, ours, theirs, path, markerSize = 7 }: ValuesOf<typeof options>) =>
    (await import("../merge/host/driver.ts")).mergeVersions({ base, ours, theirs }, path, markerSize),
  render: ({ conflicts }) => (conflicts === 0 ? "merged" : `conflict in ${plural(conflicts, "place")}`),
});
