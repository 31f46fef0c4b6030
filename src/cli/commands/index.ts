import type { Command } from "commander";
import { explainCommand } from "./explain.ts";
import { initCommand } from "./init.ts";
import { lintCommand } from "./lint.ts";
import { traceCommands } from "./trace.ts";
import { verifyCommand } from "./verify.ts";

/** In the order that `--help` lists them. */
export const commands: ((program: Command) => void)[] = [
  lintCommand,
  explainCommand,
  initCommand,
  traceCommands,
  verifyCommand,
];
