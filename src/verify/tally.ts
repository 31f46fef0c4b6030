import { stripVTControlCharacters } from "node:util";
import type { Tally } from "./model.ts";

/** The text of the project's file that a runner names, if it is one. */
export type ReadNamed = (name: string) => string | undefined;

/** Each gives a runner's totals, once for each summary in the output. Skipped tests do not count. */
const readers: ((output: string, read: ReadNamed) => Tally[])[] = [
  (output) => matching(output, summaries.join("|")).map(([line]) => worded(line)),
  (output) => matching(output, nothingRan.join("|")).map(() => counted(0, 0)),
  nodeTotals,
  unittestTotals,
  goTotals,
  customCargoTotals,
];

/** Lines that hold "N passed" and "N failed", or would if there were any. */
const summaries = [
  /^(?:\S+ )? *Tests:? +(?:\d+ (?:passed|failed|skipped|todo|total)|no tests).*/, // jest, vitest
  /^=* ?(?:\d+ (?:passed|failed|skipped|deselected|x(?:pass|fail)ed|warnings?|errors?)\b.*|no tests ran) in [\d.]+s.*/, // pytest
  /^test result: .*|^ +Summary \[.*\] +\d+\S* tests? run: .*/, // cargo test, cargo nextest
  /^ {2}\d+ (?:passing \(\w+\)|failing)$/, // mocha
].map(({ source }) => source);

/** Lines that show a runner at work, though they count no test. With no other summary, it ran none. */
const nothingRan = [
  /^No test(?: file)?s found/, // jest, vitest
  /^=* ?(?:no|[\d/]+) tests? collected\b.* in [\d.]+s|^s+ +\[100%\]$/, // pytest --collect-only, pytest -qq
  /^ +Finished (?:`test` profile|test \[)/, // cargo
  /^(?:\?|ok) +\t.*\[no test(?: files|s to run)\]$|^\t\S+\t\tcoverage: |^go: warning: .* matched no packages$/, // go
].map(({ source }) => source);

/** The totals of the runners in a command's output. Nothing for a command that shows no runner, such as `grep`. */
export function countTests(output: string, read: ReadNamed = () => undefined): Tally | undefined {
  const plain = stripVTControlCharacters(output).replaceAll("\r\n", "\n");
  const tallies = readers.flatMap((reader) => reader(plain, read));
  const sum = (key: keyof Tally): number =>
    Math.max(
      0,
      tallies.reduce((total, tally) => total + tally[key], 0),
    );
  return tallies.length === 0 ? undefined : { run: sum("run"), passed: sum("passed") };
}

/**
 * `node --test` reports a file in which no test was declared as one test. That is right for a script of bare
 * assertions. For an empty file, or one that uses `node:test`, it means that all tests were filtered out or never reached.
 */
function nodeTotals(output: string, read: ReadNamed): Tally[] {
  const totals = matching(output, "^[#ℹ] pass (\\d+)\\n[#ℹ] fail (\\d+)$");
  if (totals.length === 0) return [];
  const files = matching(output, "^(ok|not ok|✔|✖) (?:\\d+ - )?(.+\\.[cm]?[jt]s)(?: \\([\\d.]+ms\\))?$");
  // On a terminal, each failure is listed a second time.
  const hollow = [...new Map(files.map(([, mark, name = ""]) => [name, mark]))].filter(([name]) => {
    const code = read(name)?.replace(/^\s*\/\/.*$/gm, "");
    return code !== undefined && (code.trim() === "" || /["']node:test["']/.test(code));
  });
  return [
    ...totals.map(([, passed, failed]) => counted(Number(passed), Number(failed))),
    ...hollow.map(([, mark]) => (mark === "ok" || mark === "✔" ? counted(-1, 0) : counted(0, -1))),
  ];
}

function unittestTotals(output: string): Tally[] {
  return matching(output, "^Ran (\\d+) tests? in [\\d.]+s\\n\\n(.*)").map(([, all, ending = ""]) => {
    const count = (name: string): number => Number(new RegExp(`(?:\\(|, )${name}=(\\d+)`).exec(ending)?.[1] ?? 0);
    // Subtests and class set-ups are counted as skipped or failed, though not among the tests that ran.
    const isDotted = /^[sxEF]*\.[.sxEF]*$|\.\.\. ok$/m.test(output);
    const run = Math.max(Number(all) - count("skipped"), isDotted ? 1 : 0);
    return { run, passed: Math.max(run - count("failures") - count("errors"), 0) };
  });
}

/** Go prints no totals, but it names each test under `-v`, which verify turns on. Without it, a package counts as one. */
function goTotals(output: string): Tally[] {
  const events = matching(output, '^\\{"Time":.*"Action":"output".*"Output":"(.*)\\\\n"');
  const text = events.length > 0 ? events.map(([, line = ""]) => line.replaceAll("\\t", "\t")).join("\n") : output;
  const packages = matching(text, "^(ok  |FAIL)\\t\\S+\\t(?:[\\d.]+s|\\(cached\\))(?!.*\\[no tests to run\\])");
  if (/^=== RUN |^testing: warning: no tests to run/m.test(text)) {
    return [counted(matching(text, "^--- PASS: |^Benchmark.* ns/op").length, matching(text, "^--- FAIL: ").length)];
  }
  return packages.map(([, result]) => (result === "FAIL" ? counted(0, 1) : counted(1, 0)));
}

/** A cargo test target with a harness of its own prints no totals, and counts as one test. */
function customCargoTotals(output: string): Tally[] {
  const targets = matching(output, "^ +(?:Running .*/deps/|Doc-tests )").length;
  const custom = targets - matching(output, "^running \\d+ tests?$").length;
  return custom > 0 ? [counted(custom, 0)] : [];
}

function worded(line: string): Tally {
  const count = (word: string): number => Number(new RegExp(`(\\d+) ${word}(?:ed|ing)`).exec(line)?.[1] ?? 0);
  return counted(count("pass"), count("fail"));
}

function counted(passed: number, failed: number): Tally {
  return { run: passed + failed, passed };
}

function matching(text: string, pattern: string): RegExpExecArray[] {
  return [...text.matchAll(new RegExp(pattern, "gm"))];
}

export const ranNoTest = "ran no test";

/**
 * Why a command that exited with 0 has proved nothing, if that is so. A repair must pass as many tests as the command
 * ran `before` it, since tests can be switched off from files that no list could protect.
 */
export function shortfallOf(tally: Tally | undefined, before?: Tally): string | undefined {
  if (tally?.run === 0) return ranNoTest;
  if (!tally || !before || tally.passed >= before.run) return undefined;
  return `passed only ${tally.passed} of the ${before.run} tests that it ran before the repair`;
}
