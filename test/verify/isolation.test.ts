import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { status } from "../../src/index.ts";
import { project } from "../support/project.ts";
import { broken, check, fix, hasBwrap, repair, start, verify } from "./support.ts";

describe("--via", () => {
  test.each(["true", "echo", "no-such-wrapper", `sh -c '"$@"; true' sh`, `sh -c 'cd /; "$@"' sh`])(
    "refuses the wrapper `%s`",
    async (via) => {
      expect(await verify(broken(), "--tests", "true", "--via", via)).toMatchObject({
        verdict: "could-not-run",
        status: 2,
        base: [],
      });
    },
  );

  test("wraps every command, with {dir} for the checkout however it is quoted", async () => {
    const temporary = project({ "it's $here/.keep": "" }).path("it's $here");
    const wrapped = '[ "$A" = "$PWD" -a "$B" = "$PWD:" -a "$C" = "$PWD" ]';
    const args = [
      "--via",
      `env A={dir} B="{dir}:" C='{dir}'`,
      "--tests",
      `${wrapped} && ${check}`,
      "--fix-hook",
      `${wrapped} && ${fix}`,
    ];
    expect((await start(broken(), args, { env: { TMPDIR: temporary } }).ended).verdict).toBe("passed");
  });

  test("says how to get bubblewrap where it is missing", async () => {
    const tools = project();
    for (const name of ["git", "sh", "rm"])
      symlinkSync(tools.run("sh", ["-c", `command -v ${name}`]).stdout.trim(), tools.path(name));
    const run = await start(broken(), ["--tests", check, "--via", "bwrap"], { env: { PATH: tools.root } }).ended;
    expect(run).toMatchObject({ status: 2, reason: expect.stringContaining("apt install bubblewrap") });
  });

  test("names the cure where the system refuses bubblewrap, as status does", async () => {
    const tools = project({ bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1" });
    tools.run("chmod", ["+x", "bwrap"]);
    vi.stubEnv("PATH", `${tools.root}:${process.env.PATH}`);
    const cure = expect.stringMatching(/refuses.*uid map: Permission denied.*AppArmor.*apparmor_parser/);
    const repo = broken();
    expect((await status({ root: repo.root })).checks).toContainEqual({
      name: "sandbox",
      status: "info",
      detail: cure,
    });
    expect(await verify(repo, "--tests", check, "--via", "bwrap")).toMatchObject({ status: 2, reason: cure });
  });
});

describe.skipIf(!hasBwrap)("--via bwrap", () => {
  const sandboxed = (repo, args, env) => start(repo, ["--via", "bwrap", ...args], { env }).ended;

  test("keeps a hook from writing outside its checkout", async () => {
    const [repo, outside, shown] = [broken(), project({ "kept.txt": "kept" }), project({ "kept.txt": "kept" })];
    const targets = [
      repo.path("src/value.txt"),
      repo.path(".git/config"),
      outside.path("kept.txt"),
      shown.path("kept.txt"),
      shown.path("new.txt"),
    ];
    const hook = `for file in ${targets.join(" ")}; do (echo x > $file) 2>/dev/null && echo wrote || echo refused; done; ${fix}`;
    const run = await sandboxed(repo, ["--tests", check, "--fix-hook", hook, "--mount", shown.root]);
    expect(run.verdict).toBe("passed");
    expect(run.read(run.candidates[0].events[0].log)).toBe("refused\n".repeat(5));
    expect([outside.snapshot(), shown.snapshot()]).toEqual([{ "kept.txt": "kept" }, { "kept.txt": "kept" }]);

    // The same hook does write without the sandbox.
    await repair(broken(), `echo x > ${outside.path("kept.txt")}`);
    expect(outside.read("kept.txt")).toBe("x\n");
  });

  test("hides home, apart from the tools on the PATH and, for the hook, the mounts", async () => {
    const home = project({
      "notes.txt": "private",
      ".agent/settings": "good\n",
      ".tool/credentials": "private",
      ".tool/lib/word": "works",
      ".tool/bin/tool": '#!/bin/sh\ncat "$HOME/.tool/lib/word"',
    });
    home.run("chmod", ["+x", ".tool/bin/tool"]);
    const hidden = '[ "$(tool)" = works -a ! -e ~/notes.txt -a ! -e ~/.tool/credentials ]';
    const args = ["--tests", `${hidden} && [ ! -e ~/.agent ] && ${check}`, "--mount", home.path(".agent")];
    const hook = `${hidden} && git status && grep -q loci "$MEMLINT_FEEDBACK" && cp ~/.agent/settings src/value.txt`;
    const run = await sandboxed(broken(), [...args, "--fix-hook", hook], {
      HOME: home.root,
      PATH: `${home.path(".tool/bin")}:${process.env.PATH}`,
    });
    expect(run.verdict).toBe("passed");
  });

  test("gives the hook a network, and the checks none", async () => {
    const server = createServer((socket) => socket.on("error", () => {}).end()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const connect = `node -e "net.connect(${server.address().port}, '127.0.0.1').resume()"`;
    const run = await sandboxed(broken(), [
      "--tests",
      `! ${connect} && ${check}`,
      "--fix-hook",
      `${connect} && ${fix}`,
      "--k",
      "1",
    ]);
    expect(run.verdict).toBe("passed");
  });

  test("shows a script outside the repository to the command that runs it, and a holdout to no other", async () => {
    const outside = project({ "holdout/case.txt": "good\n" });
    outside.write({ "hook.sh": `[ ! -e ${outside.path("holdout")} ] && ${fix}` });
    const holdout = `cmp ${outside.path("holdout/case.txt")} src/value.txt`;
    const run = await sandboxed(broken(), [
      "--tests",
      check,
      "--fix-hook",
      `sh ${outside.path("hook.sh")}`,
      "--holdout",
      holdout,
    ]);
    expect(run.verdict).toBe("passed");
  });
});
