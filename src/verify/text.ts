import { join } from "node:path";
import { type Colors, printable } from "../core/model/terminal.ts";
import { clipped, listed, oneLine, plural, singleQuoted } from "../core/model/words.ts";
import { failedHookOf, howItEnded, lastFailureOf, winnerOf } from "./model.ts";
import type { VerifyProgress, VerifyResult } from "./result.ts";

export function verifyText(result: VerifyResult, colors: Colors): string {
  const { verdict, reason, candidates, patch, runDir, repository } = result;
  const paint = verdict === "passed" ? colors.green : colors.red;
  const lines = [...itemTable(result, colors), `${paint(colors.bold(verdict))}  ${plain(reason)}`];
  const row = (label: string, text: string | null): void => {
    if (text) lines.push(`  ${colors.dim(label.padEnd(12))}${printable(text).replaceAll("\n", " ")}`);
  };

  if (candidates.length > 1) {
    for (const each of candidates) row(`candidate ${each.candidate}`, `${each.verdict}: ${plain(each.reason)}`);
  }
  const { hook, isIdle } = failedHookOf(result) ?? {};
  if (hook) {
    for (const [index, line] of hook.lastLines.entries()) row(index === 0 ? "hook said" : "", line);
    row("hook log", join(runDir, hook.log));
  }
  const failure = ["failed", "flaky", "escalated", "capped"].includes(verdict) ? lastFailureOf(result) : undefined;
  if (failure?.diagnosis && !isIdle) {
    const { category, assertion, failing, loci } = failure.diagnosis;
    row(category, assertion);
    row(
      "failing",
      listed(
        failing.filter((name) => name !== assertion),
        3,
      ),
    );
    row(
      "at",
      loci
        .slice(0, 3)
        .map(({ file, line }) => `${file}:${line}`)
        .join("  "),
    );
    row("log", join(runDir, failure.log));
  }
  row("recorded", result.recorded);
  if (patch) {
    const files = winnerOf(result)?.files ?? [];
    row(plural(files.length, "file"), listed(files));
    lines.push("", "Nothing was applied. Read the patch, then run:");
    lines.push(printable(`  git -C ${quoted(repository)} apply ${quoted(patch)}`));
  }
  if (verdict !== "passed") row("next", join(runDir, "escalation.md"));
  return lines.join("\n");
}

function itemTable({ items, candidates }: VerifyResult, colors: Colors): string[] {
  if (items.length === 0) return [];
  const ids = items.map(({ id }) => plain(id));
  const widest = (texts: string[]): number => Math.max(...texts.map(({ length }) => length));
  const [resultWidth, idWidth] = [widest(items.map(({ result }) => result)), widest(ids)];
  const rows = items.map(({ result, command, reason }, index) => {
    const paint = result === "passed" ? colors.green : result === "unproven" ? colors.yellow : colors.red;
    return `  ${paint(result.padEnd(resultWidth))}  ${ids[index]?.padEnd(idWidth)}  ${colors.dim(plain(command))}${reason ? `  (${plain(reason)})` : ""}`;
  });
  return [candidates.length > 0 ? "On your tree, before any repair:" : "On your tree:", ...rows, ""];
}

/** One line for a command that has ended. */
export function progressLine(progress: VerifyProgress, width: number, colors: Colors): string {
  const { outcome } = progress;
  const mark = outcome?.passed ? colors.green("✓") : colors.red("✗");
  const ending = !outcome || outcome.passed ? "" : `${howItEnded(outcome)}, `;
  const note = ` (${ending}${((outcome?.milliseconds ?? 0) / 1000).toFixed(1)} s)`;
  return `${mark} ${clipped(stepName(progress), Math.max(width - note.length - 3, 10))}${colors.dim(note)}`;
}

/** The line that stays at the bottom and tells what is running. It must never wrap, or it could not be redrawn. */
export function statusLine(running: VerifyProgress[], seconds: number, width: number, colors: Colors): string {
  const steps = running.map((each) => stepName(running.length > 1 ? { ...each, command: "" } : each));
  return colors.dim(clipped(`… ${seconds} s  ${steps.join(", ")}`, width - 1));
}

function stepName({ candidate, phase, command }: VerifyProgress): string {
  return plain(`${candidate === 0 ? "base" : `candidate ${candidate}`} ${phase}${command && `: ${command}`}`);
}

function plain(text: string): string {
  return oneLine(printable(text));
}

function quoted(path: string): string {
  return /^[\w./@:-]+$/.test(path) ? path : singleQuoted(path);
}
