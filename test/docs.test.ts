import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ruleIndex } from "../scripts/rule-index.ts";
import { pack } from "./support/installed.ts";
import { at, bin, checkout, project, repository } from "./support/project.ts";

const read = (file) => readFileSync(join(checkout, file), "utf8");
const blocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(checkout, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

test("the demo prints what the README and its page show, and the README's test command is CI's", () => {
  const [demo, tests] = blocks("README.md", "sh")[0]
    .trim()
    .split("\n")
    .map((line) => line.replace(/^npm ci && | +#.*/g, ""));
  const { status, stdout, stderr } = at(checkout).run("sh", ["-c", demo]);
  expect([status, stderr, `$ ${demo}\n${stdout}`]).toEqual([0, "", blocks("docs/code-drift.md", "console")[0]]);
  expect(`${stdout.split("\n\n")[0]}\n`).toBe(blocks("README.md", "text")[0]);
  expect(read(".ci/run").trimEnd().split("\n").at(-1)).toBe(tests);
});

test("the README's set-up and daily commands run, from the tarball", () => {
  const repo = repository({ "CLAUDE.md": "Be brief.\n", "package.json": "{}\n", ".gitignore": "node_modules\n" });
  const packed = project();
  repo.write({ "vendor/memlint-0.2.0.tgz": readFileSync(packed.path(pack(packed.root).filename)) });
  const lines = blocks("README.md", "sh").slice(1).join("").trim().split("\n");
  expect(lines.length).toBeGreaterThan(6);
  const env = {
    PATH: repo.path("node_modules/.bin") + delimiter + process.env.PATH,
    npm_config_offline: "true",
    npm_config_audit: "false",
  };
  for (const line of [...lines, "git add -A && git commit -m Start"])
    expect([line, repo.run("sh", ["-c", line], { env }).status]).toEqual([line, 0]);
});

test("the guide's commands run, print what it shows, and leave a layer with no findings", () => {
  const tools = project({ memlint: `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n` });
  chmodSync(tools.path("memlint"), 0o755);
  const env = { PATH: tools.root + delimiter + process.env.PATH };
  const shop = project();
  const steps = [...read("docs/guide.md").matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)];
  expect(steps.filter(([, , shown]) => shown)).toHaveLength(blocks("docs/guide.md", "text").length);
  for (const [, commands, shown = ""] of steps) {
    const { status, stdout } = shop.run("sh", ["-ec", `exec 2>&1\n${commands}`], { env });
    expect({ commands, status, stdout }).toEqual({
      commands,
      status: commands.includes("# refused") ? 1 : 0,
      stdout: expect.stringContaining(shown),
    });
  }
  expect(shop.json("lint").findings).toEqual([]);
  expect(shop.read("memory/continuity.md")).toContain(blocks("README.md", "md")[0].split(" | ")[0]);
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
  const manual = pages
    .filter((page) => page !== "CHANGELOG.md")
    .map(read)
    .join();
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
        .replaceAll("'", "")
        .replaceAll("-", " ")
        .includes(`# ${anchor.replaceAll("-", " ")}\n`)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
