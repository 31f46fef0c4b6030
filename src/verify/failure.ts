import { stripVTControlCharacters } from "node:util";
import { clipped, oneLine } from "../core/model/words.ts";
import { lociIn, type Sources } from "./loci.ts";
import type { Category, Exit, Failure, Outcome, Phase } from "./model.ts";
import { ranNoTest } from "./tally.ts";

/** A line that names a failed test. The first pattern that matches anywhere is taken to be the runner's. */
const failedTest = [
  /^\s*FAIL {2}(.+ > .+|.+(?= \[ ))/, // vitest
  /^\s*● (?!Console$|Test suite failed to run$)(.+)/, // jest
  /^\s*not ok \d+ (?:- )?(?!.*# TODO)(.+)/, // TAP
  /^\s*✖ (.+) \([\d.]+ms\)$/, // node --test on a terminal
  /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/, // pytest
  /^(?:FAIL|ERROR): (\S+ \(\S+\))/, // unittest
  /^test (.+) \.\.\. FAILED$/, // cargo test
  /^\s*--- FAIL: (\S+)/, // go test
];

/** Where a runner starts to explain its failures. What passing tests printed before that is noise. */
const failureReport =
  /^\s*(?:FAIL {2}|● (?!Console$)|not ok \d|✖ failing tests:|=+ (?:FAILURES|ERRORS) =|failures:$|={70}$)/;

/** A line that says what went wrong. For one line, the first match wins. */
const headlines: [Category, RegExp][] = [
  ["build", /\berror TS1\d{3}:|\b(?:Syntax|Indentation|Import|ModuleNotFound)Error\b(?!.*JSON).*:/],
  ["type", /\berror TS\d+:|^error\[E0(?:061|277|308|599|609)\]|: error: .*\[[a-z-]+\]$/],
  ["build", /Failed to (?:parse|load|resolve)|Transform failed|Cannot find (?:module|package)|^error\[E\d+\]/],
  ["timeout", /[Tt]est timed out|Exceeded timeout of/],
  ["assertion", /^AssertionError\b|^assert(?:ion\b.*failed| )|^(?:Error: )?expect\(.*\)\./],
  ["runtime", /^(?:Uncaught )?[\w.]*(?:Error|Exception)(?: \[\w+\])?:|^panic: |Segmentation fault/],
];

/** A line that shows that the command, or what it was told to run, does not exist. It counts if no test failed. */
const nothingToRun = [
  /^\S*sh: .*(?:: (?:command )?not found|cannot open .*|can't cd to .*|No such file(?: or directory)?|Permission denied)$/,
  /^npm (?:error|ERR!) (?:Missing script|No workspaces found|enoent Could not read package\.json)|No rule to make target/,
  /^No test(?: file)?s found|^Could not find '|requireStack: \[\]|No projects matched the filter/, // node, jest, vitest
  /^=* ?(?:no tests ran|\d+ deselected) in |^ERROR: (?:file or directory |module or package )?not found/, // pytest
  /^\S*python[\d.]*: (?:No module named|can't open file)|^ImportError: Start directory is not importable|^NO TESTS RAN/,
  /^stat .*: directory not found|^pattern \S+: |^no Go files in |^no packages to test|^go: (?:go.mod file not found|cannot find main module)/,
  /(?:^|: )(?:package \S+ is not in (?:std|GOROOT)|no required module provides|cannot find module providing) /, // go
  /^error: (?:no \w+ target|package ID specification|could not find `Cargo.toml`|no matching package|.* does not contain this feature)/,
  /^error: Failed to spawn: /, // uv
];

/**
 * An error about a package that is not installed. Runners report it as a failed test, though it says nothing of the
 * code. A missing file of the project itself, such as `./cart.js` or `shop.cart`, is a real failure.
 */
const missingPackage = /Cannot find (?:module|package) '(?![./#~]|@\/)|ModuleNotFoundError: No module named '[^.']+'/;

/** unittest makes up a failed test for a name on its command line that it cannot find. */
const unknownToUnittest =
  /^ERROR: .*_FailedTest.*\n-+\n(?:(AttributeError: .*)|ImportError: Failed to import test module: (\S+)\n(?:.+\n){1,40}?(ModuleNotFoundError: No module named '(?:\S*\.)?\2'))/m;

const codeFrame = /^\s*>?\s*\d*\s*\|/;
const mostFailing = 1000;
const readAtEachEnd = 2 ** 21;

export function readFailure(
  output: string,
  phase: Phase,
  exit: Exit & Pick<Outcome, "shortfall">,
  sources: Sources,
): Failure {
  if (exit.shortfall) {
    const assertion = `The command exited with 0, but it ${exit.shortfall}.`;
    const unrunnable = exit.shortfall === ranNoTest ? { unrunnable: `it ${ranNoTest}` } : {};
    return { category: "assertion", failing: [], assertion, loci: [], ...unrunnable };
  }
  const lines = linesOf(output);
  const failing = failingIn(lines);
  const start = lines.findIndex((line) => failureReport.test(line) || line === `=== RUN   ${failing[0]}`);
  const reported = start > 0 ? [...lines.slice(start), ...lines.slice(0, start)] : lines;
  const { category, text } = headlineIn(reported) ?? {};
  const stopped = exit.timedOut ? undefined : whyNoTestRan(lines, failing, text);
  // A Go test's message has no label, only the place where it was logged.
  const goMessage = reported.find((line) => /^ +\S+_test\.go:\d+: \S/.test(line));
  const assertion = text ?? stopped ?? goMessage ?? lines.findLast((line) => line.trim() !== "");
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

function whyNoTestRan(lines: string[], failing: string[], headline = ""): string | undefined {
  if (missingPackage.test(headline)) return headline;
  const [, attribute, , module] = unknownToUnittest.exec(lines.join("\n")) ?? [];
  if (attribute ?? module) return attribute ?? module;
  return failing.length > 0 ? undefined : lines.find((line) => nothingToRun.some((pattern) => pattern.test(line)));
}

/** Of a long output, only the two ends are read. */
function linesOf(whole: string): string[] {
  const output =
    whole.length > 2 * readAtEachEnd ? `${whole.slice(0, readAtEachEnd)}\n${whole.slice(-readAtEachEnd)}` : whole;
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
      const suite = name && (lines[index + 3]?.trim() === "type: 'suite'" || isSuite(lines, index, name));
      if (name && !suite && names.add(name.trim()).size === mostFailing) break;
    }
    if (names.size > 0) return [...names];
  }
  return [];
}

/** Whether a failed name was announced earlier as a suite, with `▶`. */
function isSuite(lines: string[], index: number, name: string): boolean {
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
  // A plain script that fails is taken for a failed assertion. Statuses from 126 up come from the shell or a signal.
  return found ?? (exitCode >= 126 ? "runtime" : "assertion");
}
