import type { Command } from "commander";
import { explainCommand } from "./explain.ts";
import { initCommand } from "./init.ts";
import { lintCommand } from "./lint.ts";
import { mcpCommand } from "./mcp.ts";
import { reviewCommand } from "./review.ts";
import { statusCommands } from "./status.ts";
import { traceCommands } from "./trace.ts";
import { verifyCommand } from "./verify.ts";
import { writeCommands } from "./write.ts";

/** In the order that `--help` lists them. */
export const commands: ((program: Command) => void)[] = [
  lintCommand,
  explainCommand,
  initCommand,
  statusCommands,
  traceCommands,
  reviewCommand,
  writeCommands,
  verifyCommand,
  mcpCommand,
];
