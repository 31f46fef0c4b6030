import { expect, test } from "vitest";
import { generateLayer, sizeAt } from "../../bench/generate.ts";
import { project } from "../support/project.ts";

const layer = generateLayer({ seed: 1, ...sizeAt(1) });
const under = (files, folder) => Object.entries(files).filter(([path]) => path.startsWith(folder));
const textOf = (entries) => entries.map(([, text]) => text).join("");
const footers = (text) => text.match(/^ {2}<!-- id: /gm).length;

test("the same seed gives the same layer, and another seed another", () => {
  expect(generateLayer({ seed: 1, ...sizeAt(1) })).toEqual(layer);
  expect(generateLayer({ seed: 2, ...sizeAt(1) })["memory/continuity.md"]).not.toBe(layer["memory/continuity.md"]);
});

test("the base size is 250 logs of 4 KB, 65 live facts in 1,000 lines and 100 archived facts", () => {
  const logs = under(layer, "memory/sessions/");
  expect(logs).toHaveLength(250);
  expect(textOf(logs).length / 250 / 1000).toBeCloseTo(4, 0);
  expect(footers(layer["memory/continuity.md"])).toBe(65);
  expect(layer["memory/continuity.md"].split("\n").length).toBeCloseTo(1000, -2);
  expect(footers(textOf(under(layer, "memory/archive/")))).toBe(100);
});

test("a large archive is spread over files of at most 2 MB", () => {
  const files = under(generateLayer({ seed: 1, logs: 200, live: 5, archived: 3000 }), "memory/archive/2");
  expect(footers(textOf(files))).toBe(3000);
  expect(Math.max(...files.map(([, text]) => Buffer.byteLength(text)))).toBeLessThan(2e6);
});

test("too few logs for anything to have faded is refused", () => {
  expect(() => generateLayer({ seed: 1, logs: 10, live: 5, archived: 5 })).toThrow("at least 22 logs");
});

test.each([
  { seed: 1, ...sizeAt(1) },
  { seed: 2, logs: 30, live: 150, archived: 40 },
])("a layer needs housekeeping and has no other fault: %j", (options) => {
  const { summary, findings } = project(generateLayer(options)).json("lint");
  const warned = new Set(findings.filter(({ severity }) => severity === "warning").map(({ rule }) => rule));
  expect(summary).toMatchObject({ live: options.live, archived: options.archived, sessions: options.logs, errors: 0 });
  expect([...warned].sort()).toEqual(["closed-thread-bloat", "continuity-bloat", "overdue", "review-overdue"]);
});
