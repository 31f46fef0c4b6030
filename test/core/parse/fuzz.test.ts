import fc from "fast-check";
import { expect, test } from "vitest";
import { buildGraph } from "../../../src/core/graph/graph.ts";
import { assemble } from "../../../src/core/model/layer.ts";
import { roleOf } from "../../../src/core/model/layout.ts";
import { readStamp } from "../../../src/core/model/log.ts";
import { NOTHING_OUTSIDE } from "../../../src/core/model/outside.ts";
import { parseFile } from "../../../src/core/parse/file.ts";
import { runRules } from "../../../src/lint/engine.ts";
import { CONTINUITY, fact, logFile } from "../../support/layer.ts";
import { markdown } from "../../support/markdown.ts";

const numRuns = Number(process.env.MEMLINT_RUNS ?? 200);
const parse = (path, text) => parseFile(path, roleOf(path), text, (_key, read) => read());

const scraps =
  "<!-- id: |--> |\n|\n\n|- |[ ] |(|)|[[|]]|](|`|~~|**|serves|:|→|,|a-b|2026-02-30|-120000|## Memory References\n|Superseded|forbid: |/| in |\t|\\|ü|🚀|\0|## ADR-1 |Status|memlint-disable|archive_window|__proto__|constructor".split(
    "|",
  );
const noise = fc
  .array(fc.oneof(fc.constantFrom(...scraps, " | "), fc.string({ maxLength: 3 })), { maxLength: 60, size: "max" })
  .map((parts) => parts.join(""));
const paths = [
  CONTINUITY,
  logFile(1),
  "memory/vision.md",
  "memory/decay-policy.md",
  "memory/archive/INDEX.md",
  "memory/archive/2026-Q1.md",
  "memory/open-threads/thread-a-b.md",
  "docs/arch-decisions/ADR.md",
  "docs/DESIGN-a.md",
];

test("any text in any file gives findings that point into that file", () => {
  fc.assert(
    fc.property(fc.oneof(noise, markdown), (text) => {
      const graph = buildGraph(assemble(paths.map((path) => parse(path, text))));
      const lines = text.split("\n");
      for (const { file, line, column, message } of runRules({ graph, outside: NOTHING_OUTSIDE }, {})) {
        expect(paths).toContain(file);
        expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
        expect(message).not.toMatch(/undefined|NaN|\[object/);
      }
    }),
    { seed: 5, numRuns },
  );
});

test("no text above a fact can make it vanish without an error", () => {
  fc.assert(
    fc.property(fc.oneof(noise, markdown), (text) => {
      const { facts = [], problems = [] } = parse(CONTINUITY, `# File\n\n${text}\n\n${fact("last-fact")}`);
      expect(facts.some(({ id }) => id === "last-fact") || problems.length > 0).toBe(true);
    }),
    { seed: 6, numRuns },
  );
});

test("a stamp is read from the text that it stands in", () => {
  fc.assert(
    fc.property(noise, (text) => {
      const { through, date } = readStamp(text);
      expect(text).toContain(through ?? date ?? "");
      expect(readStamp(`2026-01-02 | through 2026-01-02-030405 ${text}`)).toEqual({ through: "2026-01-02-030405" });
    }),
    { seed: 7, numRuns },
  );
});
