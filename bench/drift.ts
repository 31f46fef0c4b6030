/** Times the check of notes against code: beside two other tools on real repositories, and at ten times the size. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Command as Program } from "commander";
import { wholeNumber } from "./harness/flags.ts";
import { type Command, env, memlint, node, peakMemory, run } from "./harness/process.ts";
import { type Columns, type Figure, misses, renderTable } from "./harness/table.ts";
import { interleave, median, type Trial } from "./harness/timing.ts";
import { type Size, writeProject } from "./project.ts";

const program = new Program("bench:drift")
  .argument("[repositories...]", "full clones with notes. Their memlint caches are removed")
  .option("--ctxlint <file>", "ctxlint's dist/index.js")
  .option("--driftlint <file>", "driftlint's dist/cli.js")
  .option("--no-growth", "leave out the generated projects")
  .option("--runs <n>", "runs of each command", wholeNumber(1), 3)
  .parse();
const { ctxlint, driftlint, growth, runs } = program.opts();

const lint = memlint(
  "--format",
  "json",
  "--rule",
  "stale-reference",
  "--rule",
  "broken-link",
  "--rule",
  "forbidden-code",
);

function forget(root: string): void {
  const gitDir = run(root, ["git", "rev-parse", "--absolute-git-dir"]).stdout.toString().trim();
  rmSync(join(gitDir, "memlint", "cache"), { recursive: true, force: true });
}

/** Findings fail a run, so a report that parses is what shows that a tool did its work. */
function reporting(root: string, [name, ...args]: Command): () => unknown {
  return () => JSON.parse(spawnSync(name, args, { cwd: root, env, maxBuffer: 2 ** 30 }).stdout.toString());
}

/** The repeat comes straight after the first run, which fills its cache. */
function firstAndRepeat(root: string, command: Command): Record<"first" | "repeat", Trial> {
  return {
    first: { before: () => forget(root), timed: reporting(root, command) },
    repeat: { timed: reporting(root, command) },
  };
}

async function againstRivals(roots: string[]): Promise<Columns> {
  const rivals = [
    { name: "ctxlint", file: ctxlint, own: "first", args: [".", "--checks", "paths,commands", "--format", "json"] },
    { name: "driftlint", file: driftlint, own: "repeat", args: [".", "--json", "--no-fail"] },
  ].filter(({ file }) => file);
  const times: Record<string, number>[] = [];
  for (const root of roots) {
    const theirs = rivals.map(({ name, file, args }) => [
      name,
      { timed: reporting(root, node(resolve(file), ...args)) },
    ]);
    times.push(
      await interleave(runs, { ...firstAndRepeat(root, memlint("--format", "json")), ...Object.fromEntries(theirs) }),
    );
  }
  const column = (values: number[], figure: Partial<Figure>, target: Partial<Figure> = {}): Figure[] => [
    ...values.map((value, at) => ({ row: basename(roots[at] ?? ""), value, ...figure })),
    { row: "median", value: median(values), ...figure, ...target },
  ];
  return new Map([
    ...["first", "repeat"].map(
      (own) =>
        [
          `${own} run`,
          column(
            times.map((time) => Number(time[own])),
            { unit: "ms" },
          ),
        ] as const,
    ),
    ...rivals.map(
      ({ name, own }) =>
        [
          `${name} ÷ ${own}`,
          column(
            times.map((time) => Number(time[name]) / Number(time[own])),
            {},
            { atLeast: 2 },
          ),
        ] as const,
    ),
  ]);
}

const BASE: Size = { files: 500, commits: 200, names: 200, claims: 10 };

async function atTenTimes(): Promise<Columns> {
  const tenfold = (...keys: string[]): Size =>
    Object.fromEntries(
      Object.entries(BASE).map(([key, count]) => [key, keys.includes(key) ? count * 10 : count]),
    ) as unknown as Size;
  const keys = Object.keys(BASE);
  const sizes = [
    ["as it is", BASE] as const,
    ...keys.map((key) => [key, tenfold(key)] as const),
    ["all four", tenfold(...keys)] as const,
  ];
  const measured: { row: string; values: number[] }[] = [];
  for (const [row, size] of sizes) {
    const root = mkdtempSync(join(tmpdir(), "memlint-bench-"));
    try {
      const planted = writeProject(root, size);
      await setTimeout(60);
      const { findings } = reporting(root, lint)() as { findings: unknown[] };
      if (findings.length !== planted)
        throw new Error(`${row}: ${findings.length} findings, not the ${planted} that were planted.`);
      const { first, repeat } = await interleave(runs, firstAndRepeat(root, lint));
      forget(root);
      measured.push({ row, values: [first, repeat, peakMemory(root, lint)] });
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  }
  return new Map(
    ["first run", "repeat run", "peak memory"].map((heading, at) => [
      heading,
      measured.map(
        ({ row, values }, order): Figure =>
          order === 0
            ? { row, value: Number(values[at]), unit: at === 2 ? "MB" : "ms" }
            : { row: `ten times ${row}`, value: Number(values[at]) / Number(measured[0]?.values[at]), atMost: 10 },
      ),
    ]),
  );
}

const tables: [string, Columns][] = [];
if (program.args.length > 0)
  tables.push(["Repository", await againstRivals(program.args.map((root) => resolve(root)))]);
if (growth) tables.push(["Generated project", await atTenTimes()]);
console.log(tables.map(([title, columns]) => renderTable(title, columns)).join("\n"));
if (tables.some(([, columns]) => [...columns.values()].flat().some(misses))) process.exitCode = 1;
