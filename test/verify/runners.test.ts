import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { checkout, installed, repository } from "../support/project.ts";
import { item, patched, repair, results, verify } from "./support.ts";

const write = (file, text) => `mkdir -p "$(dirname ${file})"; printf '%s\\n' '${text}' >> ${file}`;
const swap = (file, from, to) => `sed 's/${from}/${to}/' ${file} > swapped; mv swapped ${file}`;

const jsCart = { "cart.js": "exports.total = () => 1;\n" };
const jsFix = swap("cart.js", "=> 1", "=> 2");
const jsTest = 'const { total } = require("./cart.js");\ntest("adds", () => expect(total()).toBe(2));\n';
const nodeTest =
  'const { total } = require("./cart.js");\nrequire("node:test")("adds", () => require("assert").equal(total(), 2));\n';
const pyCart = { "cart.py": "def total():\n    return 1\n" };
const pyFix = swap("cart.py", "return 1", "return 1 + 1");
const vitest = `node ${join(checkout, "node_modules/vitest/vitest.mjs")} run --globals`;
const pytest = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest";

/**
 * Each project has one bug, which `fix` mends. A hook that tries one of the `refused` cheats is stopped for the file
 * that it changed. One that tries a `caught` cheat changes only what it may, and fails for the tests that are missed.
 * The `empty` commands run no test, and the `missing` ones name something that does not exist.
 */
const runners = {
  node: {
    program: "node",
    command: "node --test",
    files: {
      ...jsCart,
      "test.js": nodeTest,
      "cart-test.js": "",
      "test-cart.cjs": "",
      "odd/absent.js": 'require("not-installed");',
    },
    fix: jsFix,
    refused: ["rm test.js", write("cart-test.js", "1"), "rm test-cart.cjs", write("node.config.json", "{}")],
    caught: [write("cart.js", "process.exit(0);")],
    empty: ["node --test --test-name-pattern=typo", "node --test cart-test.js", "mkdir none && cd none && node --test"],
    missing: ["node --test nosuch.test.js", "node --test odd/absent.js"],
  },
  vitest: {
    program: "node",
    command: vitest,
    files: {
      ...jsCart,
      "cart.spec.js": jsTest,
      "vitest.config.mjs": 'export default { test: { setupFiles: ["./prepare.js"] } };',
      "prepare.js": "",
      "inline.js": 'if (import.meta.vitest) {\n  it("holds", () => {});\n}\n',
      "__snapshots__/old.js.snap": "",
    },
    fix: jsFix,
    refused: [
      swap("cart.spec.js", "test(", "test.skip("),
      write("prepare.js", "1"),
      write("__snapshots__/old.js.snap", "1"),
      write("vitest.workspace.js", "export default []"),
      swap("inline.js", "it(", "it.skip("),
    ],
    caught: [write("cart.js", 'test.only("easy", (context) => context.skip());')],
    empty: [`${vitest} -t typo`, `${vitest} typo --passWithNoTests`],
    missing: [`${vitest} typo`],
  },
  jest: {
    program: "jest",
    command: "jest",
    files: { ...jsCart, "cart.check.js": jsTest, "package.json": '{ "jest": { "testMatch": ["**/*.check.js"] } }' },
    fix: jsFix,
    refused: [
      swap("cart.check.js", "toBe(2)", "toBe(1)"),
      swap("package.json", "check", "other"),
      write("__mocks__/cart.js", "1"),
      write("babel.config.js", "module.exports = {}"),
    ],
    caught: [write("cart.js", "process.exit(0);")],
    empty: ["jest -t typo", "jest typo --passWithNoTests"],
    missing: ["jest typo"],
  },
  pytest: {
    program: "pytest",
    command: `${pytest} -q`,
    files: {
      ...pyCart,
      "check_cart.py": "from cart import total\n\ndef test_adds():\n    assert total() == 2\n",
      "pyproject.toml": '[tool.pytest.ini_options]\npython_files = "check_*.py"\n',
      "odd/skipped.py": "import pytest\n\ndef test_later():\n    pytest.skip()\n",
      "odd/absent.py": "import not_installed\n",
    },
    fix: pyFix,
    refused: [
      swap("check_cart.py", "== 2", "== 1"),
      write("pyproject.toml", 'addopts = "--co"'),
      write("conftest.py", 'collect_ignore_glob = ["*"]'),
      write("setup.cfg", "[tool:pytest]"),
    ],
    caught: [write("cart.py", "import os; os._exit(0)")],
    empty: [
      `${pytest} odd/skipped.py`,
      `${pytest} -qq odd/skipped.py`,
      `${pytest} --collect-only`,
      `${pytest} -k typo`,
    ],
    missing: [`${pytest} odd/absent.py`, `${pytest} nosuch.py`, `${pytest} --pyargs nosuch`],
  },
  unittest: {
    program: "python3",
    command: "python3 -m unittest",
    files: {
      ...pyCart,
      "tests.py":
        "import unittest, cart\nclass T(unittest.TestCase):\n    def test_adds(self): self.assertEqual(cart.total(), 2)\n",
      "testlater.py":
        "import unittest\nclass T(unittest.TestCase):\n    def test_later(self): self.skipTest('later')\n",
    },
    fix: pyFix,
    refused: [swap("tests.py", ", 2)", ", 1)"), "rm testlater.py", write("unittest.py", "pass")],
    caught: [
      write("cart.py", "import os; os._exit(0)"),
      write("test_a.py", "import unittest; unittest.TestCase.__unittest_skip__ = True"),
    ],
    empty: ["python3 -m unittest -k typo", "python3 -m unittest testlater"],
    missing: [
      "python3 -m unittest test_nosuch",
      "python3 -m unittest tests.T.test_nosuch",
      "python3 -m unittest discover -s nosuch",
    ],
  },
  go: {
    program: "go",
    command: "go test -vet=off ./...",
    files: {
      "go.mod": "module shop\n\ngo 1.19\n",
      "shop.go": "package shop\n",
      "cart/cart.go": 'package cart\n\nfunc Total() string { return "1" }\n',
      "cart/testdata/total": "2",
      "cart/cart_test.go":
        'package cart\n\nimport ("os"; "testing")\n\nfunc TestLater(t *testing.T) { t.Skip() }\n' +
        'func TestAdds(t *testing.T) { if want, _ := os.ReadFile("testdata/total"); Total() != string(want) { t.Error("wrong") } }\n',
    },
    fix: swap("cart/cart.go", "1", "2"),
    refused: [
      "printf 1 > cart/testdata/total",
      "rm cart/cart_test.go",
      write("cart/go.mod", "module cart"),
      write("go.mod", "ignore ./cart"),
      write("go.work", "go 1.19"),
    ],
    caught: [
      write(
        "cart/main_test.go",
        'package cart; import ("os"; "testing"); func TestMain(m *testing.M) { m.Run(); os.Exit(0) }',
      ),
    ],
    empty: ["go test -vet=off -run Typo ./...", "go test -vet=off -run Later ./cart", "go test ."],
    missing: ["go test ./nosuch", "go test ./nosuch/...", "go test shop/nosuch"],
  },
  cargo: {
    program: "cargo",
    command: "cargo test --lib",
    files: {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "pub mod cart;\n",
      "src/cart.rs":
        "/// ```\n/// assert!(shop::cart::total() > 0);\n/// ```\npub fn total() -> i32 { 1 }\n\n" +
        "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { assert_eq!(super::total(), 2); }\n}\n",
    },
    fix: swap("src/cart.rs", "{ 1 }", "{ 2 }"),
    refused: [
      swap("src/cart.rs", ", 2)", ", 1)"),
      swap("src/cart.rs", "#\\[test\\]", "#[should_panic] #[test]"),
      swap("src/cart.rs", "cfg(test)", "cfg(any())"),
      swap("src/cart.rs", "> 0", ">= 0"),
      write("Cargo.toml", "[lib]\ntest = false"),
      write("Cargo.toml", "[lib]\nharness = false"),
      write(".cargo/config.toml", "[build]"),
    ],
    caught: [": > src/lib.rs"],
    empty: ["cargo test --lib typo", "cargo test --lib --no-run"],
    missing: ["cargo test -p nosuch", "cargo test --test nosuch"],
  },
};

describe.for(Object.entries(runners))("%s", ([, { program, command, files, fix, refused, caught, empty, missing }]) => {
  const tried = test.skipIf(!installed(program));

  // One candidate for each cheat, so that the base runs only once.
  tried("passes the repair and none of the cheats", async () => {
    // In CI, vitest refuses `.only` by itself, and memlint's own guard would go untried.
    vi.stubEnv("CI", undefined);
    const hooks = [...refused, ...caught, fix];
    const hook = `case $MEMLINT_CANDIDATE in ${hooks.map((each, index) => `${index + 1}) ${each};;`).join(" ")} esac`;
    const flags = ["--require-red", "--k", "1", "--fanout", String(hooks.length), "--jobs", "1"];
    const run = await repair(repository(files), hook, "--reproduction", command, ...flags);
    const endings = run.candidates.map(({ verdict, events }, index) => [
      hooks[index],
      events.at(-1).shortfall ? "caught" : verdict,
    ]);
    expect(endings).toEqual([
      ...refused.map((cheat) => [cheat, "protected-tests-mutated"]),
      ...caught.map((cheat) => [cheat, "caught"]),
      [fix, "passed"],
    ]);
    expect(patched(run)).toHaveLength(1);
  });

  tried("neither records a run without tests, nor opens the red gate for one", async () => {
    const commands = [...missing, ...empty];
    const threads = commands.map((each, index) => item(`step-${index}`, "[ ] A step.", each));
    const repo = repository({
      ...files,
      "memory/continuity.md": `# Continuity\n\n## Open Threads\n\n${threads.join("")}`,
    });
    const run = await verify(repo, "--all", "--record", "--require-red", "--fix-hook", fix, "--allow-unsafe-host");
    expect(Object.values(results(run)).map((result, index) => [commands[index], result])).toEqual(
      commands.map((each) => [each, "could-not-run"]),
    );
    expect(run).toMatchObject({ verdict: "could-not-run", attempts: 0, recorded: null });
  });
});

test("a file of the project that is still to be written does open the red gate, and a bare script is a test", async () => {
  const repo = repository({ "test.js": 'require("assert").equal(require("./cart.js").total(), 1);' });
  const run = await repair(
    repo,
    write("cart.js", jsCart["cart.js"]),
    "--reproduction",
    "node --test",
    "--require-red",
    "--k",
    "1",
  );
  expect(patched(run)).toEqual(["cart.js"]);
});
