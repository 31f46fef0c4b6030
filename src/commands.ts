// Every command. A line here puts it on the command line, in the MCP server and in the library.
export { init } from "./init/command.ts";
export { explain, lint } from "./lint/commands.ts";
export { recall } from "./recall/command.ts";
export { applyReview, review } from "./review/command.ts";
export { status } from "./status/command.ts";
export { graph, trace } from "./trace/commands.ts";
export { verify } from "./verify/command.ts";
export { add } from "./write/commands/add.ts";
export { archive } from "./write/commands/archive.ts";
export { close } from "./write/commands/close.ts";
export { edit } from "./write/commands/edit.ts";
export { fix } from "./write/commands/fix.ts";
export { log } from "./write/commands/log.ts";
export { mergeFile } from "./write/commands/merge-file.ts";
export { supersede } from "./write/commands/supersede.ts";
