import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ruleIndex } from "../scripts/rule-index.ts";
import { installPacked } from "./support/installed.ts";
import { at, bin, checkout, project } from "./support/project.ts";

const read = (file) => readFileSync(join(checkout, file), "utf8");
const blocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(checkout, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

test("the README's demo prints what the README shows, and its test command is CI's", () => {
  const [demo, tests] = blocks("README.md", "sh")[0]
    .trim()
    .split("\n")
    .map((line) => line.replace(/^npm ci && | +#.*/g, ""));
  expect(at(checkout).run("sh", ["-c", demo])).toEqual({
    status: 0,
    stdout: blocks("README.md", "text")[0],
    stderr: "",
  });
  expect(read(".ci/run").trimEnd().split("\n").at(-1)).toBe(tests);
});

test("the README's set-up and daily commands run in a new repository", () => {
  const repo = project();
  repo.git("init", "-q");
  installPacked(repo.root);
  const lines = blocks("README.md", "sh")
    .slice(1)
    .join("")
    .split("\n")
    .filter((line) => line && !line.startsWith("npm install"));
  expect(lines.length).toBeGreaterThan(6);
  const env = { PATH: repo.path("node_modules/.bin") + delimiter + process.env.PATH };
  for (const line of [...lines, "git add -A && git commit -m Start"])
    expect([line, repo.run("sh", ["-c", line], { env }).status]).toEqual([line, 0]);
});

test("the console example of trace is real", () => {
  const [command, ...output] = blocks("docs/commands.md", "console")[0].split("\n");
  expect(at(checkout).memlint(...command.split(" ").slice(2)).stdout).toBe(output.join("\n"));
});

test("the rule index is current", () => expect(read("docs/rules.md")).toBe(ruleIndex()));

test("every flag is documented", () => {
  const help = (...args) => at(checkout).run(process.execPath, [bin, ...args, "--help"]).stdout;
  const commands = [
    ...help()
      .split("Commands:")[1]
      .matchAll(/^ {2}(\w+)/gm),
  ]
    .map(([, name]) => name)
    .filter((name) => name !== "help");
  const flags = commands.flatMap((name) => help(name).match(/(?<=^ {2})--[a-z-]+/gm));
  const manual = pages.map(read).join();
  expect([flags.length > 60, flags.filter((flag) => !manual.includes(flag))]).toEqual([true, []]);
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [
    ...read(page)
      .replace(/^```.*?^```/gms, "")
      .matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g),
  ];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(checkout, target))) return true;
    return (
      anchor &&
      !read(target)
        .toLowerCase()
        .replaceAll("-", " ")
        .includes(`# ${anchor.replaceAll("-", " ")}\n`)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
