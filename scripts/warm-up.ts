import { spawnSync } from "node:child_process";

/** Runs a lint of the demo layer, which leaves V8's compiled code for all that it called beside the bundle. */
export function warmUp(bin: string): void {
  const env = { ...process.env, MEMLINT_SAVE_CODE: "1" };
  spawnSync(process.execPath, [bin, "lint", "--root", "fixtures/demo", "--no-cache"], { env });
}
