import { packageVersion } from "../core/host/package.ts";
import { findRepository } from "../core/host/repository.ts";
import { maskedLines } from "../core/load/files.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { BASELINE } from "../core/model/layout.ts";
import { inert } from "../core/model/terminal.ts";
import { listed, plural } from "../core/model/words.ts";
import { type Inspection, inspect, resultOf } from "../lint/lint.ts";
import { renderFindings, unfolded } from "../lint/report/text.ts";
import { print } from "./command.ts";
import type { LintFlags } from "./commands/lint.ts";
import { writeNote } from "./host/terminal.ts";

export async function runLint(flags: LintFlags): Promise<void> {
  const { root, cache, staged, range, rule: rules } = flags;
  if (flags.dryRun && !flags.fix) throw new MemlintError("--dry-run goes with --fix. A plain lint writes nothing.");
  if (flags.scanFiles) {
    const { scanFiles } = await import("../lint/scan-files.ts");
    const scan = await scanFiles(flags.scanFiles, root);
    return report(flags, scan.root, scan);
  }
  if (flags.fix && flags.dryRun) {
    const [{ fix }, { printEdit }] = await Promise.all([import("../write/writers.ts"), import("./print-edit.ts")]);
    return printEdit(flags, await fix({ root, cache, rules, dryRun: true }), "");
  }
  if (flags.fix) await applyFixes(flags);
  if (flags.writeBaseline) {
    const { writeBaseline } = await import("../lint/baseline.ts");
    writeNote(`${BASELINE} accepts ${plural(await writeBaseline({ root, cache }), "finding")}. Commit it.`);
  }
  const inspection = await inspect({ root, cache, staged, range, rules });
  return report(flags, inspection.layer.root, inspection);
}

/** When fixing is refused, the findings that follow say what stands in the way. */
async function applyFixes({ root, cache, rule: rules }: LintFlags): Promise<void> {
  try {
    const { fixed, files } = await (await import("../write/writers.ts")).fix({ root, cache, rules });
    if (files.length > 0) writeNote(inert(`Fixed ${plural(fixed, "finding")} in ${listed(files, 3)}.`));
  } catch (error) {
    if (!(error instanceof MemlintError) || error.exitCode !== 1) throw error;
    writeNote(inert(`Nothing was fixed. ${error.message}`));
    process.exitCode = 1;
  }
}

async function report(
  flags: LintFlags,
  root: string,
  { layer, findings, accepted }: Partial<Inspection> & { findings: Diagnosis[] },
): Promise<void> {
  const result = resultOf(layer?.graph, findings);
  const { live, archived, sessions, errors, warnings } = result.summary;
  const hasTooManyWarnings = warnings > (flags.strict ? 0 : (flags.maxWarnings ?? Infinity));
  if (errors > 0 || hasTooManyWarnings) process.exitCode = 1;

  await print(flags, result, async (colors) => {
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
      scope: layer
        ? `${plural(live, "live fact")}, ${archived} archived and ${plural(sessions, "log")}`
        : plural(flags.scanFiles?.length ?? 0, "file"),
      accepted: accepted?.length ?? 0,
      limit: hasTooManyWarnings
        ? flags.strict
          ? "--strict allows no warning."
          : `--max-warnings allows ${flags.maxWarnings}.`
        : undefined,
    });
  });
}

async function renderForCi(format: string, findings: Diagnosis[], root: string): Promise<string> {
  const { explain } = await import("../lint/explain.ts");
  const context = { prefix: findRepository(root)?.prefix ?? "", version: packageVersion(), rules: explain() };
  if (format === "sarif") return (await import("../lint/report/sarif.ts")).renderSarif(findings, context);
  if (format === "github") return (await import("../lint/report/github.ts")).renderGithub(findings, context);
  return (await import("../lint/report/gitlab.ts")).renderGitlab(findings, context);
}
