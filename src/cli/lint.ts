import type { Command as Program } from "commander";
import type { Graph } from "../core/graph/graph.ts";
import { packageVersion } from "../core/host/package.ts";
import { findRepository } from "../core/host/repository.ts";
import { isNoMemory } from "../core/host/root.ts";
import { maskedLines } from "../core/load/files.ts";
import { inputsOf } from "../core/load/inputs.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { Diagnosis, Summary } from "../core/model/finding.ts";
import { BASELINE, CONTINUITY } from "../core/model/layout.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";
import { isNote } from "../core/model/roles.ts";
import { listed, plural } from "../core/model/words.ts";
import { type LintOptions, lint } from "../lint/commands.ts";
import { type Inspection, inspect, resultOf } from "../lint/lint.ts";
import { renderFindings, unfolded } from "../lint/report/text.ts";
import { verdictOf } from "../lint/verdict.ts";
import { declare, type OutputFlags } from "./flags.ts";
import { keepRun, startFolder } from "./host/last-run.ts";
import { modeUnderPreCommit } from "./host/pre-commit.ts";
import { writeNote } from "./host/terminal.ts";
import { print } from "./print.ts";

const otherModes = ["staged", "range", "scanFiles"];

/** What only the command line adds to a lint. */
const flagTable = {
  strict: { type: "flag", help: "fail on warnings too" },
  maxWarnings: { type: "count", least: 0, help: "fail on more than n warnings" },
  fix: { type: "flag", help: "apply the safe fixes, then report what is left", conflicts: otherModes },
  dryRun: { type: "flag", help: "with --fix: print the diff and write nothing" },
  allowEmpty: { type: "flag", help: "pass in silence where there is no memory at all" },
  verbose: { type: "flag", help: "list everything that the text format folds" },
  writeBaseline: {
    type: "flag",
    help: `accept today's findings in ${BASELINE}`,
    conflicts: [...otherModes, "rule", "dryRun"],
  },
  scanFiles: {
    type: "texts",
    usage: "--scan-files <file...>",
    help: "look only for credentials, in any files",
    conflicts: ["staged", "range"],
  },
} as const satisfies OptionTable;

export type LintFlags = ValuesOf<typeof flagTable> & LintOptions & OutputFlags;

export function declareLint(program: Program, run = runLint): void {
  declare(program, { ...lint.declaration, options: { ...lint.declaration.options, ...flagTable } }, run);
}

export async function runLint(flags: LintFlags): Promise<void> {
  const { root, cache } = flags;
  const since = Date.now();
  if (flags.dryRun) throw new MemlintError("--dry-run goes with --fix. A plain lint writes nothing.");
  if (flags.scanFiles) {
    const scan = await (await import("../lint/scan-files.ts")).scanFiles(flags.scanFiles, root);
    await report(flags, scan.root, scan);
    return;
  }
  if (flags.writeBaseline) {
    const { writeBaseline } = await import("../lint/baseline.ts");
    writeNote(`${BASELINE} accepts ${plural(await writeBaseline({ root, cache }), "finding")}. Commit it.`);
  }
  const inspection = await inspect(flags.staged ? { ...flags, ...modeUnderPreCommit() } : flags).catch((error) => {
    if (!flags.allowEmpty || !isNoMemory(error)) throw error;
  });
  if (!inspection) return;
  const { layer, unchecked } = inspection;
  const output = await report(flags, layer.root, inspection);
  const stamps = canBeRepeated(flags, unchecked) && inputsOf(layer, startFolder(), since);
  if (stamps) keepRun({ output, exitCode: Number(process.exitCode ?? 0), root: layer.root, stamps });
}

/** Whether all that the run did was to print on stdout. */
function canBeRepeated(
  { cache, fix, writeBaseline, output, staged }: LintFlags,
  unchecked: string | undefined,
): boolean {
  return cache !== false && !fix && !writeBaseline && !output && !staged && !unchecked;
}

async function report(
  flags: LintFlags,
  root: string,
  { layer, findings, accepted, unchecked }: Partial<Inspection> & { findings: Diagnosis[] },
): Promise<string> {
  const result = resultOf(layer?.graph, findings, unchecked);
  // The other formats have no place to say it.
  if (unchecked && flags.format !== "text" && flags.format !== "json") writeNote(unchecked);
  const { fails, limit } = verdictOf(result.summary, flags);
  if (fails) process.exitCode = 1;

  return print(flags, result, async (colors) => {
    if (flags.format !== "text") return renderForCi(flags.format, findings, root);
    const verbose = flags.verbose === true;
    const sources = new Map<string, string[]>();
    for (const { file, line, column } of unfolded(result.findings, verbose)) {
      // A finding about a whole file has no line worth showing.
      if (layer && !sources.has(file) && (line > 1 || column > 1))
        sources.set(file, await maskedLines(layer.source, file, layer.graph.fileAt(file)));
    }
    return renderFindings(result, {
      verbose,
      colors,
      sources,
      scope: layer ? scopeOf(layer.graph, result.summary) : plural(flags.scanFiles?.length ?? 0, "file"),
      isOutsideGit: layer?.graph.fileAt(CONTINUITY) && !layer.repository,
      accepted: accepted?.length ?? 0,
      limit,
    });
  });
}

function scopeOf(graph: Graph, { live, archived, sessions }: Summary): string {
  const roles = graph.layer.files.map(({ role }) => role);
  const hasLayer = graph.fileAt(CONTINUITY) !== undefined;
  const records = roles.filter((role) => role === "record").length;
  const notes = hasLayer ? roles.filter(isNote).length : roles.length - records;
  return listed(
    [
      ...(hasLayer ? [plural(live, "live fact"), `${archived} archived`, plural(sessions, "log")] : []),
      notes > 0 || roles.length === 0 ? plural(notes, "note") : "",
      records > 0 ? plural(records, "decision record") : "",
    ].filter(Boolean),
  );
}

async function renderForCi(format: string, findings: Diagnosis[], root: string): Promise<string> {
  const { explain } = await import("../lint/explain.ts");
  const context = { prefix: findRepository(root)?.prefix ?? "", version: packageVersion(), rules: explain() };
  if (format === "sarif") return (await import("../lint/report/sarif.ts")).renderSarif(findings, context);
  if (format === "github") return (await import("../lint/report/github.ts")).renderGithub(findings, context);
  return (await import("../lint/report/gitlab.ts")).renderGitlab(findings, context);
}
