import { rules as allRules } from "../../rules/index.ts";
import type { Context, Report, Rule } from "../../rules/rule.ts";
import type { Config } from "../core/config/config.ts";
import { hasId } from "../core/model/fact.ts";
import type { Diagnosis, Severity } from "../core/model/finding.ts";
import { hasProblem } from "../core/model/layer.ts";
import { withoutMasks } from "../core/model/masks.ts";
import type { Role } from "../core/model/roles.ts";
import { compare } from "../core/model/words.ts";
import { trackSuppressions } from "./suppressions.ts";

const WITHOUT_FACTS: Role[] = ["prose", "manifest", "instructions", "record"];

/** Runs those of `rules` that apply, and gives their findings in order. */
export function runRules(context: Context, config: Config, rules: Rule[] = allRules): Diagnosis[] {
  const { graph, change } = context;
  const troubled = graph.layer.files.filter(({ problems, path }) => problems && !context.isOldDamage?.(path));
  const conflicted = new Set(troubled.filter((file) => hasProblem(file, "conflict")).map(({ path }) => path));
  const unread = new Set(
    troubled
      .filter((file) => hasProblem(file, "unreadable"))
      .map(({ role }) => (role === "log" ? "logs" : WITHOUT_FACTS.includes(role) ? "" : "facts")),
  );
  const suppressions = trackSuppressions(
    graph.layer,
    allRules.map(({ name }) => name),
  );
  const findings: Diagnosis[] = [];

  for (const rule of rules) {
    const level = levelOf(rule, config);
    if (level === "off" || (rule.compares && !change) || (rule.vision === "needed" && !graph.vision)) continue;
    if (rule.needs?.some((need) => unread.has(need))) continue;
    const given = rule.judgesSuppressions ? { ...context, idle: suppressions.idle() } : context;
    for (const report of rule.check(given)) {
      if (suppressions.silences(rule.name, report)) continue;
      const isConflicted = conflicted.has(report.at.file) || report.related?.some(({ at }) => conflicted.has(at.file));
      if (isConflicted && !rule.neverAccepted) continue;
      const capped = report.doubtful && level === "error" ? "warning" : level;
      const severity = rule.vision && graph.vision?.draft ? SOFTER[capped] : capped;
      if (!severity) continue;
      const finding = diagnosisOf(rule.name, severity, report);
      findings.push(change && rule.neverNew ? { ...finding, preexisting: true } : finding);
    }
    // Whether a rule that compares two states fires depends on the change, so its suppressions are never idle.
    // Nor are those of a rule that did not get the history it needs.
    if (!rule.compares && (!rule.needsHistory || context.outside.hasHistory)) suppressions.ran(rule.name);
  }
  return findings.sort(byPlace);
}

export function needsHistory(rules: Rule[], config: Config): boolean {
  return rules.some((rule) => rule.needsHistory && levelOf(rule, config) !== "off");
}

function levelOf({ name, severity, strict, onlyStrict }: Rule, { rules, preset }: Config): Severity | "off" {
  return rules?.[name] ?? (preset === "strict" ? (strict ?? severity) : onlyStrict ? "off" : severity);
}

const SOFTER: Record<Severity, Severity | undefined> = { error: "warning", warning: "info", info: undefined };

function byPlace(a: Diagnosis, b: Diagnosis): number {
  return compare(a.file, b.file) || a.line - b.line || compare(a.rule, b.rule) || a.column - b.column;
}

function diagnosisOf(
  rule: string,
  severity: Severity,
  { at, about, key, quote, message, related = [], fix }: Report,
): Diagnosis {
  const id = typeof about === "object" ? (hasId(about) ? about.id : undefined) : about;
  return {
    rule,
    severity,
    ...(id !== undefined && { id }),
    message,
    file: at.file,
    line: at.line,
    column: at.column,
    fixable: fix !== undefined,
    related: related.map(({ at: { file, line, column }, message }) => ({ file, line, column, message })),
    // A baseline stores it, and no mask may be written to a file.
    identity: withoutMasks([rule, id ?? at.file, key].filter(Boolean).join(" ")),
    quote: quote ?? (typeof about === "object" ? about.title : undefined),
    fix,
  };
}
