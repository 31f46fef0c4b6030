import { clipped, oneLine } from "../model/words.ts";

/** Starts an empty sandbox. If the system refuses, says so and names the cure. */
export function bubblewrapRefusal(program: string): string | undefined {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const args = ["--unshare-all", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "true"];
  const { status, stderr, error } = spawnSync(program, args, { encoding: "utf8", timeout: 10_000 });
  if (status === 0) return undefined;
  return (
    `bubblewrap is installed, but the system refuses to run it (${clipped(oneLine(error?.message ?? stderr), 200)}). ` +
    "It needs user namespaces. On Ubuntu 24.04 and later AppArmor denies them: write " +
    `\`abi <abi/4.0>, profile bwrap ${program} flags=(unconfined) { userns, }\` to /etc/apparmor.d/bwrap, ` +
    "and run `sudo apparmor_parser -r /etc/apparmor.d/bwrap`. Inside a container, give --via another wrapper."
  );
}
