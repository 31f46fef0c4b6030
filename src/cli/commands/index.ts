import type { Command } from "commander";

/** In the order that `--help` lists them. */
export const commands: ((program: Command) => void)[] = [];
