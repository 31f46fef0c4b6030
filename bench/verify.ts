import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { wholeNumber } from "./harness/flags.ts";
import { type Command as Argv, checkout, env, memlint, peakMemory, run } from "./harness/process.ts";
import { type Columns, type Figure, misses, renderTable } from "./harness/table.ts";
import { interleave, type Trial } from "./harness/timing.ts";

const options = new Command("npm run bench:verify --")
  .description("Times the built `memlint verify` with large dependencies, and beside `eidolons sandbox loop`.")
  .option("--peer <dir>", "a checkout of Rynaro/eidolons; it needs bash and jq")
  .option("--runs <n>", "runs per median; the large repositories get a third as many", wholeNumber(1), 9)
  .parse()
  .opts<{ peer?: string; runs: number }>();

const scratch = mkdtempSync(join(tmpdir(), "memlint-bench-"));
// npm runs scripts in the package's folder, wherever the path was typed.
const peerScript = resolve(process.env.INIT_CWD ?? "", options.peer ?? "", "cli/src/sandbox.sh");
// The peer would otherwise make a folder in the user's home.
env.EIDOLONS_HOME = join(scratch, "peer-home");

const fix = "echo good > src/value.txt";
const fixOn = (candidate: number): string =>
  `sleep 1; [ "$MEMLINT_CANDIDATE$EIDOLONS_SANDBOX_CANDIDATE" != ${candidate} ] || ${fix}`;

/** One check, which fails until the hook has run. The other files hold 1 KB each, and every `testEvery`th is a test. */
function repository(name: string, others: number, testEvery = Infinity): string {
  const root = join(scratch, name);
  const write = (file: string, text: string): void => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  };
  write("src/value.txt", "bad\n");
  write("test/check.sh", "grep -q good src/value.txt\n");
  for (let index = 1; index <= others; index++) {
    const file = `src/part-${Math.floor(index / 50)}/file-${index}${index % testEvery === 0 ? ".test" : ""}.js`;
    write(file, `export const value = ${index};\n`.padEnd(1024, "// filler\n"));
  }
  const git = (...args: string[]): unknown => run(root, ["git", "-c", "gc.auto=0", ...args]);
  git("init", "-q");
  git("add", "-A");
  git("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "commit", "-qm", "Start");
  git("gc", "-q");
  return root;
}

/** Both sides get the same flags, and must exit with 0, which they do only for a repair that passed. */
async function compare(row: string, root: string, runs: number, flags: string[], atLeast?: number): Promise<Figure> {
  console.error(`${row}, ${runs} runs`);
  const out = join(scratch, "out");
  const shared = ["--tests", "sh test/check.sh", "--k", "1", "--allow-unsafe-host", "--out", out, ...flags];
  const trial = (command: Argv): Trial => ({
    before() {
      rmSync(out, { recursive: true, force: true });
      // The peer repairs the live checkout.
      run(root, ["git", "checkout", "-q", "."]);
      run(root, ["sh", "test/check.sh"], 1);
    },
    timed: () => run(root, command),
  });
  const { ours, peer } = await interleave(runs, {
    ours: trial(memlint("verify", ...shared)),
    peer: trial(["bash", peerScript, "loop", "--json", ...shared]),
  });
  return { row, value: peer / ours, ms: ours, atLeast };
}

function memory(root: string): Figure[] {
  const peak = (tests: string): number => peakMemory(root, memlint("verify", "--k", "1", "--tests", tests));
  const value = peak("yes 'a line of output' | head -c 1000000000") / peak("true");
  return [{ row: "Peak memory with 1 GB of output, over that with none", value }];
}

/** One repair beside a `node_modules` of 500 MB in 40,000 files, over the same repair with none. */
async function dependencies(runs: number): Promise<Columns> {
  const [bare, heavy] = [repository("bare", 20), repository("heavy", 20)];
  writeFileSync(join(heavy, ".git/info/exclude"), "node_modules\n");
  for (let index = 0; index < 40_000; index++) {
    const folder = join(heavy, `node_modules/package-${index % 800}/part-${index % 7}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.js`), `${index}`.padEnd(12_500));
  }
  const { verify }: typeof import("../src/index.ts") = await import(
    pathToFileURL(join(checkout, "dist/lib/index.js")).href
  );
  const wrappers = { "No sandbox": undefined, "--via bwrap": "bwrap", "Copied (--via env)": "env" };
  const [cli, library]: [Figure[], Figure[]] = [[], []];
  for (const [row, via] of Object.entries(wrappers)) {
    console.error(`Dependencies: ${row}, ${runs} runs`);
    const given = { tests: "sh test/check.sh", fixHook: fix, via, allowUnsafeHost: true };
    const flags = ["--tests", given.tests, "--fix-hook", fix, ...(via ? ["--via", via] : ["--allow-unsafe-host"])];
    const spawned = (root: string): Trial => ({ timed: () => run(root, memlint("verify", ...flags)) });
    const called = (root: string): Trial => ({
      async timed() {
        const { verdict, reason } = await verify({ ...given, root });
        if (verdict !== "passed") throw new Error(reason);
      },
    });
    for (const [figures, trial] of [
      [cli, spawned],
      [library, called],
    ] as const) {
      const { none, large } = await interleave(runs, { none: trial(bare), large: trial(heavy) });
      figures.push({ row, value: large / none, ms: large });
    }
  }
  return new Map([
    ["Command line", cli],
    ["Library", library],
  ]);
}

async function againstPeer(small: string, runs: number, few: number): Promise<Figure[]> {
  const once = ["--fix-hook", fix];
  const fanout = (candidate: number): string[] => ["--fanout", "4", "--fix-hook", fixOn(candidate)];
  return [
    await compare("One repair", small, runs, once, 2),
    await compare("--fanout 4, a 1 s hook, the last candidate repairs", small, runs, fanout(4), 2),
    await compare("--fanout 4, a 1 s hook, the first candidate repairs", small, runs, fanout(1)),
    await compare("One repair, 20,000 files, 1 of them a test", repository("large", 19_998), few, once),
    await compare("One repair, 20,000 files, 200 of them tests", repository("tested", 19_998, 100), few, once),
  ];
}

try {
  const few = Math.ceil(options.runs / 3);
  const small = repository("small", 20);
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
  console.log(renderTable("With 500 MB of dependencies, over none", await dependencies(few)));
  console.log(renderTable("Memory", new Map([["Ratio", memory(small)]])));
  if (options.peer) {
    const speed = await againstPeer(small, options.runs, few);
    console.log(renderTable("Case", new Map([["The peer's time over memlint's", speed]])));
    console.log(`Targets missed: ${speed.filter(misses).length}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
