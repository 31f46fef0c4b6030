// Builds the package when it is packed, or installed from a git URL. Some package managers run this without the
// development dependencies.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";

// A global install passes its own settings down, and they would send these commands to the global folder.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix|dry_run)$/i.test(name)),
);

function buildIn(cwd) {
  // Always npm, whichever manager started this, since the lockfile is npm's.
  const npm = (words) => execSync(`npm ${words}`, { cwd, env, stdio: [0, 2, 2] });
  if (!existsSync(join(cwd, "node_modules/tsx"))) npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
  npm("run --silent build");
}

if (process.cwd().split(sep).includes("node_modules")) {
  // bun starts this in the user's node_modules, where tsc declares no types and the build's tools would stay.
  const copy = mkdtempSync(join(tmpdir(), "memlint-source-"));
  try {
    cpSync(".", copy, { recursive: true });
    buildIn(copy);
    cpSync(join(copy, "dist"), "dist", { recursive: true });
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
} else {
  buildIn(".");
}
