import { expect, test } from "vitest";
import { readerOf } from "../../../../src/core/code/names/definitions.ts";

const defines = (line, text = "total", path = "a.x") =>
  readerOf([{ kind: text.includes(" ") ? "script" : "symbol", text }]).defined(path, Buffer.from(line)).length > 0;

test.each([
  "export default async function total(a) {",
  "export const total = 3;",
  "  const total = async (a) => a;",
  "  async total(a: number): Promise<void> {",
  "    def total(self):\r\n",
  "  def self.total",
  "func (c *Cart) total() int {",
  "pub(crate) fn total<T>(a: T)",
  "    private static final List<Line> total = none();",
  "static int total(void)\n{",
  "total = 10",
  "#define total 10",
  "total() {",
  "type total struct {",
])("%j is a definition", (line) => {
  expect(defines(line)).toBe(true);
});

test.each([
  "import { total } from 'sums';",
  "const total = require('sums');",
  "from sums import total",
  "  const total = a + b;",
  "  return total(a);",
  "  if (total(a)) {",
  "// the function total adds them up",
  "class total::Line",
  "function subtotal() {}",
])("%j is none", (line) => {
  expect(defines(line)).toBe(false);
});

test("a member counts only beside its type", () => {
  const texts = ["struct Cart {\n    total: u32,\n}", "impl Cart {\n  fn total() {}\n}", "use Cart;\nfn total() {}"];
  expect(texts.map((text) => defines(text, "Cart.total"))).toEqual([true, true, false]);
});

test("scripts and targets come from their manifests", () => {
  const manifest = '{ "scripts": { "a": "echo \\"}\\" b", "db:seed": "x" }, "config": { "b": 1 } }';
  expect(["db:seed", "b"].map((name) => defines(manifest, `npm ${name}`, "web/package.json"))).toEqual([true, false]);
  const makefile = ".PHONY: gone\nflag := 1\nlint test: deps\n";
  expect(["test", "gone", "flag"].map((name) => defines(makefile, `make ${name}`, "Makefile"))).toEqual([
    true,
    false,
    false,
  ]);
});
