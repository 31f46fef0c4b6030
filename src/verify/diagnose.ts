import { stripVTControlCharacters } from "node:util";
import { clipped, oneLine } from "../core/model/words.ts";
import { lociIn, type Sources } from "./loci.ts";
import type { Category, Diagnosis, Exit, Phase } from "./model.ts";

/** A line that names a failed test. The first pattern that matches anywhere is taken to be the runner's. */
const failedTest = [
  /^\s*FAIL {2}(.+ > .+|.+(?= \[ ))/, // vitest
  /^\s*● (?!Console$|Test suite failed to run$)(.+)/, // jest
  /^\s*not ok \d+ (?:- )?(?!.*# TODO)(.+)/, // TAP
  /^\s*✖ (.+) \([\d.]+ms\)$/, // node --test on a terminal
  /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/, // pytest
  /^test (.+) \.\.\. FAILED$/, // cargo test
  /^\s*--- FAIL: (\S+)/, // go test
];

/** Where a runner starts to explain its failures. What passing tests printed before that is noise. */
const failureReport = /^\s*(?:FAIL {2}|● (?!Console$)|not ok \d|✖ failing tests:|=+ (?:FAILURES|ERRORS) =|failures:$)/;

/** A line that says what went wrong. For one line, the first match wins. */
const headlines: [Category, RegExp][] = [
  ["build", /\berror TS1\d{3}:|\b(?:Syntax|Indentation|Import|ModuleNotFound)Error\b(?!.*JSON).*:/],
  ["type", /\berror TS\d+:|^error\[E0(?:061|277|308|599|609)\]|: error: .*\[[a-z-]+\]$/],
  ["build", /Failed to (?:parse|load|resolve)|Transform failed|Cannot find (?:module|package)|^error\[E\d+\]/],
  ["timeout", /[Tt]est timed out|Exceeded timeout of/],
  ["assertion", /^AssertionError\b|^assert(?:ion\b.*failed| )|^(?:Error: )?expect\(.*\)\./],
  ["runtime", /^(?:Uncaught )?[\w.]*(?:Error|Exception)(?: \[\w+\])?:|^panic: |Segmentation fault/],
];

const unrunnable = new RegExp(
  [
    /^\S*sh: .*(?:: (?:command )?not found|cannot open .*|can't cd to .*|No such file(?: or directory)?|Permission denied)$/,
    /^No test(?: file)?s found|^Could not find '|^npm (?:error|ERR!) (?:Missing script|enoent Could not read package\.json)/,
    /requireStack: \[\]/,
    /^=* ?(?:no tests ran|\d+ deselected) in |^ERROR: (?:file or directory )?not found/,
    /^\S*python[\d.]*: (?:No module named|can't open file)|^error: no test target|No rule to make target/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const codeFrame = /^\s*>?\s*\d*\s*\|/;
const mostFailing = 1000;

export function diagnose(output: string, phase: Phase, exit: Exit, sources: Sources): Diagnosis {
  const lines = linesOf(output);
  const failing = failingIn(lines);
  const start = lines.findIndex((line) => failureReport.test(line));
  const reported = start > 0 ? [...lines.slice(start), ...lines.slice(0, start)] : lines;
  const { category, text } = headlineIn(reported) ?? {};
  const stopped = failing.length === 0 && !exit.timedOut ? lines.find((line) => unrunnable.test(line)) : undefined;
  const lastWords = lines.findLast((line) => line.trim() !== "");
  const assertion = text ?? stopped ?? lastWords;
  return {
    category: categoryOf(category, phase, exit),
    failing,
    assertion: assertion === undefined ? null : clipped(oneLine(assertion), 500),
    // node --test also gives the line that declares a test, which is not where it failed.
    loci: lociIn(
      reported.filter((line) => !/^\s*(?:location: '|test at )/.test(line)),
      sources,
    ),
    ...(stopped === undefined ? {} : { unrunnable: stopped.trim() }),
  };
}

/** The totals in a runner's summary, where there is one. */
export function countTests(output: string): { run: number; passed: number } | undefined {
  const summary =
    /^\s*Tests:? .*|^test result: .*|^=* ?\d+ (?:passed|failed)\b.* in [\d.]+s.*|^[#ℹ] (?:pass|fail) \d+$/gm;
  const text = (stripVTControlCharacters(output.slice(-100_000)).match(summary) ?? []).join("\n");
  const total = (pattern: RegExp): number =>
    [...text.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1] ?? match[2]), 0);
  const passed = total(/(\d+) passed|pass (\d+)/g);
  return text === "" ? undefined : { run: passed + total(/(\d+) failed|fail (\d+)/g), passed };
}

function linesOf(output: string): string[] {
  // Cut first: the patterns are not all linear, and minified code comes as one line.
  const lines = output.split(/\r\n?|\n/).map((line) => line.slice(0, 1000));
  return stripVTControlCharacters(lines.join("\n")).split("\n");
}

function failingIn(lines: string[]): string[] {
  for (const pattern of failedTest) {
    const names = new Set<string>();
    for (const [index, line] of lines.entries()) {
      const name = pattern.exec(line)?.[1];
      // node --test reports a suite as failed beside its tests.
      const suite = name && (lines[index + 3]?.trim() === "type: 'suite'" || opened(lines, index, name));
      if (name && !suite && names.add(name.trim()).size === mostFailing) break;
    }
    if (names.size > 0) return [...names];
  }
  return [];
}

function opened(lines: string[], index: number, name: string): boolean {
  const line = lines[index] as string;
  return line.includes("✖") && lines.lastIndexOf(`${line.slice(0, line.indexOf("✖"))}▶ ${name}`, index) >= 0;
}

function headlineIn(lines: string[]): { category: Category; text: string } | undefined {
  // rustc's own errors look like any tool's, until cargo says what they stopped.
  const uncompiled = lines.some((line) => line.startsWith("error: could not compile"));
  for (const [index, line] of lines.entries()) {
    if (line.length < 6 || codeFrame.test(line)) continue;
    // Without the marks that pytest and TAP put before quoted output.
    const bare = line.replace(/^(?:E |#)?\s*/, "");
    const panic = /^thread '.* panicked at /.test(bare);
    const tap = /^\s+error: (?:\|-$|["'](?!test failed))/.test(line);
    if (/^assert /.test(bare) && !line.startsWith("E ")) continue;
    const text = panic ? detailed(lines, index + 1) : tap ? tapError(lines, index) : bare;
    const category = headlines.find(([, pattern]) => pattern.test(text))?.[0];
    if (panic || tap) return { category: category ?? "runtime", text };
    if (category) return { category, text: category === "assertion" ? detailed(lines, index) : text };
    if (uncompiled && line.startsWith("error: ")) return { category: "build", text };
  }
  return undefined;
}

/** A message, with the lines after it that give the two values. */
function detailed(lines: string[], index: number): string {
  const values = /^\s*(?:(?:Expected|Received)[\w ]*:|left:|right:|\S.* !==? )/;
  const after = lines.slice(index + 1, index + 5).filter((line) => values.test(line) && !codeFrame.test(line));
  return [lines[index]?.replace(/^E /, ""), ...after].join(" ").trim();
}

/** TAP gives an error as YAML, with its message before its name. */
function tapError(lines: string[], index: number): string {
  const block = lines.slice(index, index + 60);
  const end = block.findIndex((line) => /^\s+(?:code|name|stack): |^\s+\.\.\.$/.test(line));
  const message = oneLine(block.slice(0, Math.max(end, 1)).join(" ")).replace(/^error: (?:\|- |(["'])(.*)\1$)/, "$2");
  const name = /^\s+name: '(\w+)'/m.exec(block.slice(end, end + 3).join("\n"))?.[1];
  return `${name ?? "Error"}: ${message}`;
}

function categoryOf(found: Category | undefined, phase: Phase, { exitCode, timedOut }: Exit): Category {
  if (timedOut) return "timeout";
  if (phase === "lint") return found === "type" || found === "build" ? found : "lint";
  // A script that only exits with 1 has made an assertion. The higher statuses are the shell's and the signals'.
  return found ?? (exitCode >= 126 ? "runtime" : "assertion");
}
