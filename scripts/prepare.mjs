// npm runs this when it installs from a git URL, sometimes without the development dependencies.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

// A global install passes its own settings down, and they would send these commands to the global folder.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix|dry_run)$/i.test(name)),
);
const npm = (...args) => execFileSync(process.execPath, [process.env.npm_execpath, ...args], { env, stdio: [0, 2, 2] });

if (!existsSync("node_modules/tsx")) npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
npm("run", "--silent", "build");
