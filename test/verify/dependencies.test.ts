import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { installed, project } from "../support/project.ts";
import { broken, check, fix, hasBwrap, patched, repair, verify } from "./support.ts";

// Every run here also checks that the user's files, ignored ones included, are as they were.
describe("dependencies", () => {
  function workspace() {
    const repo = broken({
      ".gitignore": "node_modules/\n.venv/\n",
      "src/index.js": "module.exports = require('fs').readFileSync(__dirname + '/value.txt', 'utf8')",
    });
    repo.write({
      "node_modules/expect/index.js": "if (require('@shop/core') !== 'good\\n') process.exit(1)",
      "node_modules/@shop/.keep": "",
      ".venv/lib/python3.11/site-packages/shop.pth": repo.path("src"),
    });
    symlinkSync("../../src", repo.path("node_modules/@shop/core"));
    symlinkSync(repo.path("src"), repo.path("node_modules/absolute"));
    return repo;
  }
  const cache = "mkdir -p node_modules/.cache && touch node_modules/.cache/x";
  const throughLinks = `${cache} && node -r expect -e 0 && grep -q good node_modules/absolute/value.txt "$(cat .venv/lib/*/*/shop.pth)/value.txt" && grep -q good "$(cat .venv/lib/*/*/shop.pth)/value.txt"`;

  const writes = "pwd | tee node_modules/expect/index.js node_modules/new .venv/new .venv/lib/*/*/shop.pth";

  // On Linux the first and the last are overlays. Any other wrapper gets copies, as other systems do.
  describe.for([[], ["--via", "env"], ["--via", "bwrap"]].map((via) => ({ via })))("with $via", ({ via }) => {
    const tried = test.skipIf(via[1] === "bwrap" && !hasBwrap);

    tried("may be written, deleted or made again by a check", async () => {
      const repo = workspace();
      repo.write({ "src/value.txt": "good\n" });
      const written = await verify(
        repo,
        "--tests",
        `${throughLinks} && ${writes} && rm -r node_modules/*`,
        "--k",
        "1",
        ...via,
      );
      expect(written.verdict).toBe("passed");
      const again = "test -e built && test -e node_modules/expect && rm -r node_modules .venv && mkdir .venv";
      const remade = await verify(repo, "--lint-hook", "touch built", "--tests", again, "--k", "1", ...via);
      expect([remade.verdict, remade.base.length]).toEqual(["passed", 2]);
    });

    tried("lead to the candidate's code, and are restored when the hook has changed them", async () => {
      const repo = workspace();
      const hook = `${writes} && touch node_modules/made && ${fix}`;
      const tests = `test ! -e node_modules/made && ${throughLinks}`;
      expect(patched(await repair(repo, hook, "--tests", tests, "--k", "1", ...via))).toEqual(["src/value.txt"]);

      const doctor = "touch new.txt; : > node_modules/expect/index.js";
      const run = await repair(repo, doctor, "--tests", "node -r expect -e 0", "--max-attempts", "1", ...via);
      expect(run.verdict).toBe("capped");
      expect(run.read(run.candidates[0].events.at(-1).log)).toBe("");
    });

    tried("include a project that is linked in from outside, with its own dependencies", async () => {
      const repo = workspace();
      const files = { "packages/ui/index.js": "require('hoisted')", "node_modules/hoisted/index.js": "" };
      const outside = project(files);
      symlinkSync(outside.path("packages/ui"), repo.path("node_modules/ui"));
      // Bubblewrap shows the linked project alone, without the folders around it.
      const tests =
        via[1] === "bwrap"
          ? "touch node_modules/ui/new; test -e node_modules/ui/index.js"
          : "node -r ui -e 0 && pwd > node_modules/ui/index.js";
      expect((await verify(repo, "--tests", tests, "--k", "1", ...via)).verdict).toBe("passed");
      expect(outside.snapshot()).toEqual(files);
    });

    tried("include the active virtual environment, wherever it lies", async () => {
      const repo = broken({ ".gitignore": "env-3\n", "src/value.txt": "good\n" });
      const files = { "pyvenv.cfg": "", "lib/python3/site-packages/shop.pth": repo.path("src") };
      const outside = project(files);
      repo.write({ "env-3/pyvenv.cfg": "" });
      vi.stubEnv("VIRTUAL_ENV", outside.root);
      const tests =
        'set -e; test -e env-3; cd "$VIRTUAL_ENV"; [ "$(cat lib/*/*/*.pth)" = "$OLDPWD/src" ]; pwd > pyvenv.cfg';
      expect((await verify(repo, "--tests", tests, "--k", "1", ...via)).verdict).toBe("passed");
      expect(outside.snapshot()).toEqual(files);
    });
  });

  test.skipIf(!installed("uv") || !installed("python3"))("survive `uv run`, which sees the repair", async () => {
    const repo = broken({
      ".gitignore": ".venv\n__pycache__\n",
      "pyproject.toml":
        '[project]\nname = "shop"\nversion = "1"\n[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n',
      "src/shop/__init__.py": "value = 'bad'\n",
    });
    const env = { UV_OFFLINE: "1", UV_CACHE_DIR: project().root };
    expect(repo.run("uv", ["sync"], { env }).status).toBe(0);
    for (const via of hasBwrap ? [[], ["--via", "bwrap"]] : [[]]) {
      for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
      const tests = `uv run python -c "import shop; assert shop.value == 'repaired'"`;
      const run = await repair(
        repo,
        `echo "value = 'repaired'" > src/shop/__init__.py`,
        "--tests",
        tests,
        "--k",
        "1",
        ...via,
      );
      expect(patched(run)).toEqual(["src/shop/__init__.py"]);
    }
  });

  test("are not shared with --setup, whose files stay out of the patch", async () => {
    const count = project().path("count");
    const setup = `test ! -e node_modules && mkdir node_modules && touch node_modules/made ready && echo >> ${count}`;
    const run = await repair(
      workspace(),
      fix,
      "--setup",
      setup,
      "--tests",
      `test -e node_modules/made -a -e ready && ${check}`,
    );
    expect(patched(run)).toEqual(["src/value.txt"]);
    expect(existsSync(count) && readFileSync(count, "utf8")).toBe("\n");
  });
});
