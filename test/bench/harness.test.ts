import { expect, onTestFinished, test, vi } from "vitest";
import { generateLayer } from "../../bench/generate.ts";
import { checkout, node, peakMemory, run } from "../../bench/harness/process.ts";
import { renderTable } from "../../bench/harness/table.ts";
import { interleave } from "../../bench/harness/timing.ts";
import { sessionChange } from "../../bench/layer/change.ts";
import { seeded } from "../../bench/layer/random.ts";
import { growth } from "../../bench/sections/growth.ts";

test("trials take turns, and the median counts only the timed part", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const order = [];
  const trial = (name, times) => ({
    before: () => vi.advanceTimersByTime(1000),
    timed() {
      order.push(name);
      vi.advanceTimersByTime(times.shift());
    },
    after: () => vi.advanceTimersByTime(1000),
  });
  const medians = await interleave(4, { a: trial("a", [100, 9, 20, 10]), b: trial("b", [3, 3, 1, 3]) });
  expect(medians).toEqual({ a: 15, b: 3 });
  expect(order.join("")).toBe("abababab");
});

test("a command that fails is an error with its output, not a time", () => {
  const failing = node("-e", "console.error('no', 'layer'); process.exit(2)");
  expect(() => run(checkout, failing)).toThrow("ended with status 2, not status 0.\nno layer");
});

test("peak memory is the command's own, however large the benchmark is", () => {
  const ballast = Buffer.alloc(200e6, 1);
  expect(peakMemory(checkout, node("-e", "0"))).toBeLessThan(ballast.length / 2e6);
  expect(peakMemory(checkout, node("-e", "Buffer.alloc(150e6, 1)"))).toBeGreaterThan(150);
});

test("a table shows each figure beside its target, and growth compares the times", () => {
  const columns = new Map([
    [
      "1x",
      [
        { row: "lint", value: 3, ms: 40, atLeast: 2.5 },
        { row: "heap", value: 130, unit: "MB", atMost: 120 },
      ],
    ],
    ["10x", [{ row: "lint", value: 4, ms: 520, atLeast: 5 }]],
  ]);
  expect(renderTable("Speed", columns).split("\n")).toEqual([
    "| Speed | 1x                        | 10x                       |",
    "| ----- | ------------------------- | ------------------------- |",
    "| lint  | 3.00x (40 ms) meets ≥ 2.5 | 4.00x (520 ms) MISSES ≥ 5 |",
    "| heap  | 130 MB MISSES ≤ 120       |                           |",
    "",
  ]);
  expect([...growth([1, 10], [columns])]).toEqual([["1x to 10x", [{ row: "lint", value: 13, atMost: 12 }]]]);
});

test("each change rewords one fact, moves the lines below it and adds a log that uses it", () => {
  const continuity = generateLayer({ seed: 1, logs: 30, live: 20, archived: 0 })["memory/continuity.md"];
  const items = (text) => text.split(/^(?=- )/m);
  const random = seeded(1);
  const seen = new Set();
  for (let serial = 1; serial <= 30; serial++) {
    const [[, edited], [logFile, log]] = Object.entries(sessionChange(random, continuity, serial));
    const changed = items(edited).filter((item) => !continuity.includes(item));
    expect(changed).toHaveLength(1);
    expect(edited.split("\n").length).not.toBe(continuity.split("\n").length);
    expect(log).toContain(/<!-- id: (\S+)/.exec(changed[0])[1]);
    seen.add(changed[0]).add(logFile);
  }
  expect(seen.size).toBe(60);
});
