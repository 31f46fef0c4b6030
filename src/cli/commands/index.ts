import type { Command } from "commander";
import { initCommand } from "./init.ts";
import { verifyCommand } from "./verify.ts";

/** In the order that `--help` lists them. */
export const commands: ((program: Command) => void)[] = [initCommand, verifyCommand];
