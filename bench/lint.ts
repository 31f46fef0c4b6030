import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { Command } from "commander";
import { messageOf } from "../src/core/model/errors.ts";
import { type ProjectSize, sizeAt } from "./generate.ts";
import { wholeNumber } from "./harness/flags.ts";
import { node } from "./harness/process.ts";
import { type Columns, type Figure, misses, renderTable } from "./harness/table.ts";
import { withWorkspace } from "./harness/workspace.ts";
import { commands } from "./sections/commands.ts";
import { growth } from "./sections/growth.ts";
import { memory } from "./sections/memory.ts";
import { merges } from "./sections/merges.ts";
import { againstPeer } from "./sections/peer.ts";
import { programs } from "./sections/programs.ts";
import type { Section } from "./sections/section.ts";
import { writers } from "./sections/writers.ts";

const sections: Record<string, Section> = { peer: againstPeer, commands, writers, programs, memory, merges };

const shapes: Record<string, [name: string, ProjectSize]> = {
  small: ["30 logs", { logs: 30, live: 45, archived: 3, sources: 50 }],
  live: ["10x live facts", { ...sizeAt(1), live: sizeAt(1).live * 10 }],
  code: ["2,000 source files", { ...sizeAt(1), sources: 2000 }],
};

const program = new Command("npm run bench --")
  .description("Times the built memlint on generated layers. With two scales or more, it also shows how times grow.")
  .option("--peer <path>", "memory-lint.mjs from acn-ericlaw/agent-memory")
  .option(
    "--sizes <list>",
    "scales, `small` (30 logs), `live` (10x the live facts), `code` (2,000 source files)",
    "1,10,100,small,live,code",
  )
  .option("--sections <list>", "what to measure", Object.keys(sections).join(","))
  .option("--seed <n>", "the seed of the layers", wholeNumber(0), 1)
  .option("--runs <n>", "runs per median (default: 9, and 3 from 100x up)", wholeNumber(1))
  .parse();
const options = program.opts<{ peer?: string; sizes: string; sections: string; seed: number; runs?: number }>();

const chosen = options.sections.split(",").map((name) => {
  const section =
    sections[name] ?? program.error(`No section ${name}. Choose from ${Object.keys(sections).join(", ")}.`);
  if (section === againstPeer && !options.peer) program.error("Give --peer PATH, or leave `peer` out of --sections.");
  return { name, section, columns: new Map() as Columns };
});
const sizes = options.sizes.split(",");
const layers = sizes.map((size): [string, ProjectSize] => {
  if (/^[1-9]\d*$/.test(size)) return [`${size}x`, sizeAt(Number(size))];
  return shapes[size] ?? program.error(`No size ${size}. Give a whole number, small, live or code.`);
});
// npm runs scripts in the package's folder, wherever the path was typed.
const peerScript = options.peer && resolve(process.env.INIT_CWD ?? "", options.peer);

try {
  for (const [layer, size] of layers) {
    const runs = options.runs ?? (size.logs < sizeAt(100).logs ? 9 : 3);
    await withWorkspace({ seed: options.seed, ...size }, async (workspace) => {
      const peer = peerScript ? node(peerScript, "--root", workspace.root) : undefined;
      for (const { name, section, columns } of chosen) {
        console.error(`${layer}: ${name}, ${runs} runs`);
        columns.set(layer, await section.measure({ workspace, layer, runs, peer }));
      }
    });
  }
} catch (error) {
  console.error(`The benchmark failed, and the figures are incomplete: ${messageOf(error)}`);
  process.exitCode = 2;
}

const scales = sizes
  .map(Number)
  .filter(Boolean)
  .sort((a, b) => a - b);
const measured = chosen.map(({ section, columns }): [string, Columns] => [section.title, columns]);
const tables = [
  ...measured,
  [
    "Growth in time",
    growth(
      scales,
      chosen.map(({ columns }) => columns),
    ),
  ] as const,
];
const figuresOf = (columns: Columns): Figure[] => [...columns.values()].flat();

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, seed ${options.seed}\n`);
for (const [title, columns] of tables) if (figuresOf(columns).length > 0) console.log(renderTable(title, columns));
if (!process.exitCode)
  console.log(`Targets missed: ${tables.flatMap(([, columns]) => figuresOf(columns)).filter(misses).length}`);
