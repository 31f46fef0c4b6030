import type { Command } from "commander";
import { verifyCommand } from "./verify.ts";

/** In the order that `--help` lists them. */
export const commands: ((program: Command) => void)[] = [verifyCommand];
