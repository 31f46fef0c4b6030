import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { at, project, repository } from "../support/project.ts";
import { broken, check, fix, hasBwrap, patched, repair, start, verify } from "./support.ts";

describe("the base", () => {
  test("holds uncommitted and untracked work, which a fanout leaves untouched", async () => {
    const repo = broken({ "staged.txt": "old", "edited.txt": "old", "gone.txt": "old", "quiet.txt": "old" });
    repo.write({ "edited.txt": "stashed" });
    repo.git("stash");
    repo.write({ "staged.txt": "new" });
    repo.git("add", "staged.txt");
    repo.git("update-index", "--assume-unchanged", "quiet.txt");
    repo.write({ "edited.txt": "new", "quiet.txt": "new", "größe neu.txt": "new", "gone.txt": null });
    const seesAll = `[ "$(cat *.txt)" = newnewnewnew ] && ${check}`;
    const hook = `git stash -q; git branch mine; git tag v1; [ $MEMLINT_CANDIDATE != 3 ] || ${fix}`;
    const run = await repair(repo, hook, "--tests", seesAll, "--fanout", "3");
    expect(run).toMatchObject({ verdict: "passed", attempts: 3 });
    expect(patched(run)).toEqual(["src/value.txt"]);
  });

  test.each(["sha1", "sha256"])("needs no commit, in a %s repository", async (format) => {
    const repo = project({ "src/value.txt": "bad\n" });
    repo.git("init", "-q", `--object-format=${format}`);
    const run = await repair(repo, `git log -1 && ${fix}`, "--tests", "grep -q good src/value.txt");
    expect(patched(run)).toEqual(["src/value.txt"]);
  });

  test("may be a linked worktree with a space in its path, started from a git hook", async () => {
    const main = broken();
    const repo = at(project().path("my work"));
    main.git("worktree", "add", "-q", "--detach", repo.root);
    const env = { GIT_DIR: main.path(".git"), GIT_INDEX_FILE: main.path(".git/index") };
    const hook = `[ -z "$GIT_DIR$GIT_INDEX_FILE" ] && ${fix} && git add -A`;
    const run = await start(repo, ["--tests", check, "--fix-hook", hook, "--allow-unsafe-host"], { env }).ended;
    expect(run.verdict).toBe("passed");
    expect(main.git("status", "--porcelain")).toBe("");
  });

  test("holds a submodule's files, and a patch to them applies", async () => {
    const repo = repository({ "readme.txt": "" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", broken().root, "lib");
    repo.commit();
    repo.write({ "lib/untracked.txt": "" });
    const run = await repair(repo, `cd lib && ${fix}`, "--tests", `cd lib && test -e untracked.txt && ${check}`);
    repo.git("apply", run.patch);
    expect(repo.read("lib/src/value.txt")).toBe("good\n");
  });

  test("runs commands and reads globs from a root below the top", async () => {
    const repo = repository({
      "app/src/value.txt": "bad\n",
      "app/test/check.sh": "echo src/value.txt:1; grep -q good src/value.txt",
    });
    const run = await repair(repo, fix, "--root", "app", "--allow", "src", "--via", "env");
    expect(run.base[0].diagnosis.loci).toEqual([{ file: "src/value.txt", line: 1 }]);
    expect(patched(run)).toEqual(["app/src/value.txt"]);
  });
});

describe("the patch", () => {
  test("holds new text and binary files, links, modes and deletions", async () => {
    const repo = broken({ "old.txt": "x", "run.sh": "", "dir/a.txt": "a" });
    const hook = `${fix}; echo hi > new.txt; printf '\\0\\377\\1' > new.bin; ln -s new.txt link; chmod +x run.sh; rm -r old.txt dir; echo b > dir`;
    const run = await repair(repo, hook);
    repo.git("apply", run.patch);
    expect(readFileSync(repo.path("new.bin"))).toEqual(Buffer.from([0, 255, 1]));
    expect(repo.run("sh", ["-c", `${check} && test -L link -a -x run.sh -a ! -e old.txt && cat link dir`]).stdout).toBe(
      "hi\nb\n",
    );
  });

  test("is the same when the hook commits, or deletes its repository", async () => {
    const hook = `${fix}; echo hi > new.txt`;
    const [plain, ...others] = await Promise.all(
      ["", "; git add -A && git commit -qm Fix || rm new.txt", "; rm -rf .git; git init -q nested"].map((more) =>
        repair(broken(), hook + more),
      ),
    );
    for (const run of others) expect(run.read("candidate.patch")).toBe(plain.read("candidate.patch"));
  });

  test("holds nothing that the checks left, even in a read-only folder", async () => {
    const run = await repair(
      broken(),
      fix,
      "--tests",
      `mkdir out && touch out/report && chmod a-w out && ${check}`,
      "--k",
      "1",
    );
    expect(patched(run)).toEqual(["src/value.txt"]);
  });

  test("applies whatever the user's line ends and diff settings", async () => {
    const repo = broken({ ".gitattributes": "*.txt text eol=crlf\n", "src/value.txt": "one\r\nbad\r\n" });
    for (const setting of ["diff.noprefix", "color.ui"]) repo.git("config", setting, "true");
    const run = await repair(repo, "printf 'one\\r\\ngood\\r\\n' > src/value.txt");
    repo.git("apply", run.patch);
    expect(repo.read("src/value.txt")).toBe("one\r\ngood\r\n");
  });
});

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

  test("are linked without a hook, and what a check caches or deletes stays out of the original", async () => {
    const repo = workspace();
    repo.write({ "src/value.txt": "good\n" });
    const run = await verify(
      repo,
      "--tests",
      `test -L node_modules/expect && ${throughLinks} && rm -r node_modules/*`,
      "--k",
      "1",
    );
    expect(run.verdict).toBe("passed");
  });

  test("are copied for a hook, with workspace links leading to the candidate's code", async () => {
    expect(patched(await repair(workspace(), fix, "--tests", throughLinks))).toEqual(["src/value.txt"]);
  });

  test.skipIf(!hasBwrap)("are read-only under bwrap, with the same links and room to cache", async () => {
    const hook = `! touch node_modules/expect/index.js && ! touch node_modules/new && ! touch .venv/new && ${fix}`;
    expect(patched(await repair(workspace(), hook, "--tests", throughLinks, "--via", "bwrap"))).toEqual([
      "src/value.txt",
    ]);
  });

  test("are restored when the hook has changed them", async () => {
    const run = await repair(
      workspace(),
      "touch new.txt; : > node_modules/expect/index.js",
      "--tests",
      "node -r expect -e 0",
      "--max-attempts",
      "1",
    );
    expect(run.verdict).toBe("capped");
    expect(run.read(run.candidates[0].events.at(-1).log)).toBe("");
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
