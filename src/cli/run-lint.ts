import { type Inspection, inspect, resultOf } from "../app/lint.ts";
import { maskedLines } from "../app/load.ts";
import { packageVersion } from "../host/package.ts";
import { findRepository } from "../host/repository.ts";
import { writeNote } from "../host/terminal.ts";
import { MemlintError } from "../model/errors.ts";
import type { Diagnosis } from "../model/finding.ts";
import { BASELINE } from "../model/layout.ts";
import { listed, plural } from "../model/words.ts";
import { renderFindings, unfolded } from "../report/findings.ts";
import { inert } from "../report/terminal.ts";
import { print } from "./command.ts";
import type { LintFlags } from "./commands/lint.ts";

export async function runLint(flags: LintFlags): Promise<void> {
  const { root, cache, staged, range, rule: rules } = flags;
  if (flags.dryRun && !flags.fix) throw new MemlintError("--dry-run goes with --fix. A plain lint writes nothing.");
  if (flags.scanFiles) {
    const { scanFiles } = await import("../app/scan-files.ts");
    const scan = await scanFiles(flags.scanFiles, root);
    return report(flags, scan.root, scan);
  }
  if (flags.fix && flags.dryRun) {
    const [{ fix }, { printEdit }] = await Promise.all([import("../app/write.ts"), import("./print-edit.ts")]);
    return printEdit(flags, await fix({ root, cache, rules, dryRun: true }), "");
  }
  if (flags.fix) await applyFixes(flags);
  if (flags.writeBaseline) {
    const { writeBaseline } = await import("../app/baseline.ts");
    writeNote(`${BASELINE} accepts ${plural(await writeBaseline({ root, cache }), "finding")}. Commit it.`);
  }
  const inspection = await inspect({ root, cache, staged, range, rules });
  return report(flags, inspection.layer.root, inspection);
}

/** When fixing is refused, the findings that follow say what stands in the way. */
async function applyFixes({ root, cache, rule: rules }: LintFlags): Promise<void> {
  try {
    const { fixed, files } = await (await import("../app/write.ts")).fix({ root, cache, rules });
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
  const { explain } = await import("../app/explain.ts");
  const context = { prefix: findRepository(root)?.prefix ?? "", version: packageVersion(), rules: explain() };
  if (format === "sarif") return (await import("../report/sarif.ts")).renderSarif(findings, context);
  if (format === "github") return (await import("../report/github.ts")).renderGithub(findings, context);
  return (await import("../report/gitlab.ts")).renderGitlab(findings, context);
}
