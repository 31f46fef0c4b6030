import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** The usual forms of notes and records. */
const MARKDOWN = [
  "Title\n=====",
  "| a | b |\n| :- | - |\n| [`c`](d.md) | ~~e~~ <f> |",
  "1. a\n   * b\n\n   ```sh\n   c\n   ```\n2. d",
  "> a\n\n---\n\n    b\n\n<details>",
  "[a]: b.md 'c'\n[^1]: d",
];

/**
 * Lints a copy of the demo layer as a commit would, which leaves V8's compiled code for all that was called beside the
 * bundle. Rarer paths are left out, since every run pays to load what is there. It is only a cache, so a failure is fine.
 */
export function warmUp(bin: string): void {
  const cwd = mkdtempSync(join(tmpdir(), "memlint-build-"));
  // The build may run inside a hook, whose variables name the user's own repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const git = (...args: string[]): unknown => spawnSync("git", args, { cwd, env });
  const memlint = (args: string[]): unknown =>
    spawnSync(process.execPath, [resolve(bin), ...args], { cwd, env: { ...env, MEMLINT_SAVE_CODE: "1" } });
  try {
    // remark's code is loaded only to parse, so all that a first run needs of it can be there. The main bundle starts anew.
    writeFileSync(join(cwd, "AGENTS.md"), MARKDOWN.join("\n\n"));
    git("init", "--template=");
    memlint(["--no-cache"]);
    rmSync(join(dirname(bin), "main.code"), { force: true });
    rmSync(join(cwd, "AGENTS.md"));

    cpSync("fixtures/demo/memory", join(cwd, "memory"), { recursive: true });
    cpSync("fixtures/demo/docs", join(cwd, "docs"), { recursive: true });
    writeFileSync(
      join(cwd, "memory/continuity.md"),
      readFileSync("fixtures/demo/memory/continuity.md", "utf8").replace(/.*forbid:.*\n/, ""),
    );
    git("add", "-A");
    for (const args of [["--staged"], [], []]) memlint(args);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
