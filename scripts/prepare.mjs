// Builds the package when it is packed, or installed from a git URL. Some package managers run this without the
// development dependencies.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

// A global install passes its own settings down, and they would send these commands to the global folder.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix|dry_run)$/i.test(name)),
);
// Always npm, whichever manager started this, since the lockfile is npm's.
const npm = (words) => execSync(`npm ${words}`, { env, stdio: [0, 2, 2] });

const hasTools = existsSync("node_modules/tsx");
if (!hasTools) npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
npm("run --silent build");
// bun builds in the user's own node_modules, where the tools would stay.
if (!hasTools) rmSync("node_modules", { recursive: true });
