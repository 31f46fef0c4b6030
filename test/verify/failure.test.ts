import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readFailure } from "../../src/verify/failure.ts";
import { countTests } from "../../src/verify/tally.ts";
import { checkout } from "../support/project.ts";

const files = [
  "src/cart.js",
  "src/cart.ts",
  "test/cart.test.js",
  "cart.py",
  "__init__.py",
  "tests/test_cart.py",
  "src/lib.rs",
  "tests/cart.rs",
];
const failed = { exitCode: 1, timedOut: false };

function read(output, { phase = "tests", ...sources } = {}) {
  const diagnosis = readFailure(output, phase, failed, {
    files: new Set(files),
    prefix: "",
    tops: ["/project"],
    ...sources,
  });
  return { ...diagnosis, loci: diagnosis.loci.map(({ file, line }) => `${file}:${line}`) };
}

const js = ["test/cart.test.js:5", "src/cart.js:5", "test/cart.test.js:11"];
const nodeTests = ["counts quantities", "names the first item"];
const nodeAssertion = "Expected values to be strictly equal: 2 !== 6";
const undefinedName = "TypeError: Cannot read properties of undefined (reading 'name')";

/** The name of a capture, then its category, failing tests, message and places. */
const failures = [
  [
    "vitest-assertion",
    "assertion",
    nodeTests.map((name) => `test/cart.test.js > cart > ${name}`),
    "AssertionError: expected 2 to be 6 // Object.is equality",
    [js[0], js[2]],
  ],
  ["vitest-runtime", "runtime", ["test/cart.test.js > cart > names the first item"], undefinedName, [js[2]]],
  ["vitest-syntax", "build", ["test/cart.test.js"], "Failed to parse source", ["src/cart.js:1"]],
  [
    "jest-assertion",
    "assertion",
    nodeTests.map((name) => `cart › ${name}`),
    "Object.is equality Expected: 6 Received: 2",
    js,
  ],
  ["jest-runtime", "runtime", ["cart › names the first item"], undefinedName, js.slice(1)],
  ["jest-syntax", "build", [], "Unexpected token", ["src/cart.js:2", "test/cart.test.js:1"]],
  ["node-tap", "assertion", nodeTests, nodeAssertion, js],
  ["node-spec", "assertion", nodeTests, nodeAssertion, js],
  [
    "node-syntax",
    "build",
    ["/project/test/cart.test.js"],
    "SyntaxError: missing ) after argument list",
    ["src/cart.js:2"],
  ],
  [
    "tsc-type",
    "type",
    [],
    "TS2322: Type 'string' is not assignable to type 'number'.",
    ["src/cart.ts:2", "src/cart.ts:3"],
  ],
  [
    "pytest-assertion",
    "assertion",
    ["tests/test_cart.py::test_counts_quantities", "tests/test_cart.py::test_names_the_first_item"],
    "assert 2 == 6",
    ["tests/test_cart.py:5", "tests/test_cart.py:13", "cart.py:6"],
  ],
  [
    "pytest-runtime",
    "runtime",
    ["tests/test_cart.py::test_names_the_first_item"],
    "IndexError: list index out of range",
    ["tests/test_cart.py:13", "cart.py:6"],
  ],
  [
    "pytest-syntax",
    "build",
    ["tests/test_cart.py"],
    "SyntaxError: '(' was never closed",
    ["tests/test_cart.py:1", "cart.py:2"],
  ],
  [
    "cargo-assertion",
    "assertion",
    ["counts_quantities"],
    "assertion `left == right` failed left: 2 right: 6",
    ["tests/cart.rs:5"],
  ],
  ["cargo-runtime", "runtime", ["names_the_first_item"], "index out of bounds", ["src/lib.rs:6"]],
  ["cargo-type", "type", [], "error[E0308]: mismatched types", ["src/lib.rs:6"]],
  ["cargo-syntax", "build", [], "error: mismatched closing delimiter", ["src/lib.rs:2"]],
];

test("a cargo target with its own harness counts as a test, and one that left early does not", () => {
  const started = "    Finished `test` profile in 0.1s\n     Running tests/own.rs (target/debug/deps/own-1)\n";
  expect(countTests(started)).toEqual({ run: 1, passed: 1 });
  expect(countTests(`${started}\nrunning 2 tests\n`)).toEqual({ run: 0, passed: 0 });
});

describe.each(["plain", "color"])("%s output of a real run", (style) => {
  const captured = (name) => readFileSync(join(checkout, `fixtures/verify-output/${name}.${style}.txt`), "utf8");

  test.each(failures)("%s", (name, category, failing, message, loci) => {
    expect(read(captured(name))).toEqual({ category, failing, assertion: expect.stringContaining(message), loci });
  });

  test.each([
    "vitest-no-tests",
    "jest-no-tests",
    "node-no-tests",
    "pytest-no-tests",
    "node-no-script",
    "npm-no-script",
  ])("%s reached no test", (name) => {
    expect(read(captured(name)).unrunnable).toBeTypeOf("string");
  });

  test.each(["vitest", "jest", "node", "pytest", "cargo"])("%s's totals are counted", (runner) => {
    expect(countTests(captured(`${runner}-pass`))).toEqual({ run: 1, passed: 1 });
  });

  test("a lint hook's failure is lint, unless it is one of types", () => {
    expect(read(captured("jest-runtime"), { phase: "lint" }).category).toBe("lint");
    expect(read(captured("tsc-type"), { phase: "lint" }).category).toBe("type");
  });

  test("CRLF, as from a container's terminal, changes nothing", () => {
    for (const [name] of failures) expect(read(captured(name).replaceAll("\n", "\r\n"))).toEqual(read(captured(name)));
  });

  test("paths may hold spaces, or start in a workspace", () => {
    const spaced = captured("jest-runtime").replaceAll("src/cart.js", "my src/(shop)/cart 2.js");
    expect(read(spaced, { files: new Set(["my src/(shop)/cart 2.js"]) }).loci).toEqual(["my src/(shop)/cart 2.js:5"]);
    expect(read(captured("jest-runtime"), { files: new Set(["web/src/cart.js"]) }).loci).toEqual(["web/src/cart.js:5"]);
  });

  test("a dependency is no locus, even a committed one", () => {
    const committed = new Set(["node_modules/vite/dist/node/chunks/node.js"]);
    expect(read(captured("vitest-syntax"), { files: committed }).loci).toEqual([]);
  });
});
