import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { at, project, repository } from "../support/project.ts";
import { broken, check, fix, patched, repair, start } from "./support.ts";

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
    const run = await repair(repo, fix, "--root", repo.path("app"), "--allow", "src", "--via", "env");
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
    const patchAfter = async (more) => (await repair(broken(), hook + more)).read("candidate.patch");
    const plain = await patchAfter("");
    expect(await patchAfter("; git add -A && git commit -qm Fix || rm new.txt")).toBe(plain);
    expect(await patchAfter("; rm -rf .git; git init -q nested")).toBe(plain);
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
