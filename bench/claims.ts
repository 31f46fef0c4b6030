/** Times the search for claims and tags in generated code, against the same repository without any. */
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Command } from "commander";
import { wholeNumber } from "./harness/flags.ts";
import { memlint, peakMemory, run } from "./harness/process.ts";
import { type Columns, type Figure, renderTable } from "./harness/table.ts";
import { interleave, type Trial } from "./harness/timing.ts";

const { runs, files: least } = new Command("npm run bench:claims --")
  .description("Times lints with one claim for each 100 source files, at one size and at ten times that.")
  .option("--files <n>", "source files at the smaller size", wholeNumber(100), 2000)
  .option("--runs <n>", "runs per median", wholeNumber(1), 5)
  .parse()
  .opts<{ runs: number; files: number }>();

function sourceFile(number: number): string {
  const functions = Array.from(
    { length: 30 },
    (_, at) => `export function step${number}x${at}(order: Order): number {\n  return order.total * ${at};\n}\n`,
  );
  return `// serves: rule-0\nexport const LIMIT_${number} = ${number};\n\n${functions.join("\n")}`;
}

/** A third each are literals over all the code, expressions over all the code, and values in one folder. */
function claim(number: number): string {
  const forms = [
    `forbid: \`legacyCall${number}(\` in \`src/**\``,
    `forbid: \`/\\bold${number}\\.(get|put)\\(/\` in \`src/**/*.ts\``,
    `require: \`LIMIT_${number * 100} = \` in \`src/part${number}\``,
  ];
  return `  - ${forms[number % forms.length]}\n`;
}

function generate(root: string, files: number, hasClaims: boolean): void {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (let at = 0; at < files; at++) write(`src/part${Math.floor(at / 100)}/file${at}.ts`, sourceFile(at));
  const facts = Array.from(
    { length: files / 100 },
    (_, at) => `- Rule ${at} holds.\n${hasClaims ? claim(at) : ""}  <!-- id: rule-${at} | tier: core -->\n`,
  );
  write("memory/continuity.md", `# Continuity\n\n${facts.join("")}`);
  write(".memlint.json", JSON.stringify({ code: hasClaims ? ["src/part0"] : [] }));
  run(root, ["git", "init", "-q"]);
  run(root, ["git", "add", "-A"]);
  run(root, [
    "git",
    "-c",
    "user.name=Bench",
    "-c",
    "user.email=bench@example.com",
    "-c",
    "gc.auto=0",
    "commit",
    "-qm",
    "Start",
  ]);
}

const STATES: Record<string, (root: string) => Trial> = {
  "Nothing changed": (root) => ({ before: () => run(root, memlint()), timed: () => run(root, memlint()) }),
  "The hook, one source file": (root) => ({
    async before() {
      run(root, memlint("--staged"));
      appendFileSync(join(root, "src/part0/file1.ts"), "// edited\n");
      run(root, ["git", "add", "src/part0/file1.ts"]);
      await setTimeout(60);
    },
    timed: () => run(root, memlint("--staged")),
  }),
  "No cache": (root) => ({ timed: () => run(root, memlint("--no-cache")) }),
};

const folder = mkdtempSync(join(tmpdir(), "memlint-bench-"));
const columns: Columns = new Map();
try {
  for (const files of [least, least * 10]) {
    const [withClaims, without] = [join(folder, `claims-${files}`), join(folder, `plain-${files}`)];
    generate(withClaims, files, true);
    generate(without, files, false);
    // git compares the content of files that are as new as its index, on every run.
    await setTimeout(1100);
    for (const root of [withClaims, without]) run(root, ["git", "status", "--short"]);
    const figures: Figure[] = [];
    for (const [row, state] of Object.entries(STATES)) {
      const times = await interleave(runs, { claims: state(withClaims), plain: state(without) });
      figures.push({ row, value: times.claims / times.plain, ms: times.claims });
    }
    figures.push({ row: "Memory with no cache", value: peakMemory(withClaims, memlint("--no-cache")), unit: "MB" });
    columns.set(`${files} files, ${files / 100} claims`, figures);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
process.stdout.write(renderTable("With claims ÷ without", columns));
