import { readdirSync, readFileSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { probesOf, scanner } from "../../../src/core/code/scan.ts";
import { searchCode } from "../../../src/core/code/search.ts";
import { diskSource } from "../../../src/core/host/disk-source.ts";
import { findRepository } from "../../../src/core/host/repository.ts";
import { openCache } from "../../../src/core/load/host/cache.ts";
import { lint } from "../../../src/index.ts";
import { githubToken } from "../../support/fake-secrets.ts";
import { CONTINUITY, fact, findings } from "../../support/layer.ts";
import { project, repository } from "../../support/project.ts";

const claiming = (text) => ({ [CONTINUITY]: fact("a-b", text), "src/a.ts": "const SIZE = 10;\n" });

describe("in a fact", () => {
  test.each([
    ["Ten.\n  - require: `SIZE = 10` in `src/a.ts`", []],
    ["Ten.\n  - **require**：`/SIZE = \\d{2};$/` in `src`", []],
    ["Ten.\n  - require: `SIZE = 20` in `src/**`", ["required-code"]],
    ["Ten.\n  - require: `SIZE = 10` in `src/gone.ts`", ["required-code"]],
    ["Ten.\n  - require: `SIZE = 1` in `src/**`", ["required-code"]],
    ["Ten.\n  - forbid: “SIZE” in src/**", ["forbidden-code"]],
    ["Ten.\n  - forbid: `/^const/gm` in `src` e.g. in a.ts", ["forbidden-code"]],
    ["Ten.\n  - forbid: `SIZE` in `memory`; `src`", ["dead-claim", "forbidden-code"]],
    ["Ten.\n  - forbid: `SIZE` in `src/**` (except `src/a.ts`)", ["dead-claim"]],
    ["Ten.\n  - `forbid:` `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - forbid `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - Forbid: `SIZE` under `src/**`", ["dead-claim"]],
    ["Ten.\n  - forbid:\n    - `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - Require `strict` in `*.ts` files", []],
    ["Ten.\n  - require: `/(/` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - requires: `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - forbit: `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten. - forbid: `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  forbid: `SIZE` in `src/**`", ["dead-claim"]],
    ["Ten.\n  - require: `SIZE` in `src` - forbid: `SIZE` in `src`", ["dead-claim"]],
    ["Ten. - verify: `npm test`", ["dead-claim"]],
    ["Ten. To verify: `npm test`.\n  - requires: `node` 20\n  - Require: two reviewers", []],
    ["Write `` forbid: `SIZE` in `src` `` or ~~forbid: `SIZE` in `src`~~.", []],
  ])("%j", async (text, rules) => {
    expect((await findings(repository(claiming(text)))).map((found) => found.split(" ")[0])).toEqual(rules);
  });
});

test("in a note, only the full form is a claim, and notes are not searched", async () => {
  const note = [
    "- Never call eval(.",
    "  - forbid: `eval(` in `**`",
    "  - forbid: SIZE in src/**",
    "  - forbids: `SIZE` in `src/**`",
    "- require: `SIZE = 20` in `src/a.ts`",
    "```md\n- forbid: `SIZE` in `src/**`\n```\n",
  ];
  const repo = repository({
    "CLAUDE.md": note.join("\n"),
    "src/AGENTS.md": "No eval(.\n",
    "src/a.ts": "const SIZE = eval(x);\n",
  });
  expect(await findings(repo)).toEqual(["required-code - CLAUDE.md:5", "forbidden-code - src/a.ts:1"]);
});

test("a code glob that matches no file is a dead claim", async () => {
  const repo = repository({ ...claiming("Ten."), ".memlint.json": '{ "code": ["src", "lib/**", "!gen"] }' });
  expect(await findings(repo)).toEqual(["dead-claim - .memlint.json:1"]);
});

test("a file matches the same however it was saved", async () => {
  const repo = repository({
    ...claiming("No.\n  - forbid: `/^eval\\(x\\)$/` in `src`"),
    "src/crlf.ts": "\uFEFFeval(x)\r\n",
    "src/latin1.ts": Buffer.from("// caf\xe9\neval(x)", "latin1"),
    "src/picture.png": Buffer.from("\x89PNG\0\neval(x)\n", "latin1"),
    "src/utf16.ts": Buffer.from("\uFEFFeval(x)\n", "utf16le"),
  });
  expect(await findings(repo)).toEqual(
    ["crlf.ts:1", "latin1.ts:2", "utf16.ts:1"].map((at) => `forbidden-code a-b src/${at}`),
  );
});

test("a repeat search reads only what changed, and answers as a fresh one does", async () => {
  const repo = repository({ "src/a.ts": "one eval\n", "src/b.ts": "evaluate\n", "lib/c.ts": "eval\n" });
  const place = findRepository(repo.root);
  const query = { kind: "expression", patterns: ["\\beval\\b"], globs: ["src", "app"] };
  const search = async (home) => {
    const source = diskSource(repo.root, place);
    const reads = [];
    const read = (paths) => reads.push(...paths) + 1 && source.code.read(paths);
    const answers = await searchCode({ ...source, code: { ...source.code, read } }, openCache(home, "test"), [query]);
    const { matches, idleGlobs } = answers.get(query);
    return { reads, matches, idleGlobs };
  };
  const step = async (files, reads) => {
    repo.write(files);
    repo.commit();
    expect(await search(place)).toEqual({ ...(await search(undefined)), reads });
  };
  await step({}, ["src/a.ts", "src/b.ts"]);
  await step({ "lib/c.ts": "" }, []);
  await step({ "src/b.ts": "\neval()\n" }, ["src/b.ts"]);
  await step({ "src/a.ts": null, "app/d.ts": "" }, ["app/d.ts"]);
  expect(await search(place)).toMatchObject({ matches: [{ file: "src/b.ts", line: 2 }], idleGlobs: [] });
});

test("files that a sparse checkout hides are searched, and those that a partial clone lacks are named", async () => {
  const origin = repository(claiming("Ten.\n  - require: `SIZE` in `src`"));
  origin.git("config", "uploadpack.allowFilter", "true");
  const cloned = (...flags) => {
    const clone = project();
    clone.git("clone", "-q", "--sparse", ...flags, `file://${origin.root}`, ".");
    clone.git("sparse-checkout", "set", "memory");
    clone.git("remote", "set-url", "origin", clone.path("absent"));
    return clone;
  };
  expect(await findings(cloned())).toEqual([]);
  const partial = cloned("--filter=blob:none");
  for (const staged of [false, true])
    expect(await findings(partial, { staged })).toEqual(["dead-claim a-b continuity.md:2"]);
});

test("no line of code reaches the cache", async () => {
  const repo = repository({ ...claiming("No.\n  - forbid: `eval(` in `src`"), "src/b.ts": "eval(unusualWord)\n" });
  repo.write({ "src/b.ts": "eval(unusualWord); eval(x)\n" });
  repo.git("add", "-A");
  expect(await findings(repo, { staged: true })).toHaveLength(1);
  const folder = repo.path(".git/memlint/cache");
  const stored = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "latin1").replaceAll("\0", ""));
  expect(stored.join()).toContain("src/b.ts");
  expect(stored.join()).not.toContain("unusualWord");
});

test("a token in a glob of the configuration, or in a tag, reaches no cache and no finding", async () => {
  const globs = {
    code: ["src", `${githubToken}/**`],
    notes: [`${githubToken}/*.md`],
    records: [`${githubToken}/*.md`],
  };
  const repo = repository({
    ...claiming("No."),
    ".memlint.json": JSON.stringify(globs),
    "src/b.ts": `// serves: ${githubToken}\n`,
  });
  // The list of notes is cached only once the folders have been still for a moment.
  await new Promise((resolve) => setTimeout(resolve, 50));
  const results = [await lint({ root: repo.root }), await lint({ root: repo.root, staged: true })];
  const folder = repo.path(".git/memlint/cache");
  const stored = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "latin1").replaceAll("\0", ""));
  expect(results[0].findings.map(({ rule }) => rule)).toContain("dead-claim");
  expect(stored.join() + JSON.stringify(results)).not.toContain(githubToken);
});

test("one pass finds what trying each pattern on each line finds", async () => {
  const words = (...units) =>
    fc.array(fc.constantFrom(...units), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
  const expression = words("a", "b", "\\.", "a?", "b+", "(a|bb)", "[ab]", "a{0,2}", "b|a", "\\b").map(
    (body) => `${body}b`,
  );
  const query = fc.oneof(
    words("a", "b", ".").map((text) => ({ kind: "text", patterns: [text] })),
    expression.map((pattern) => ({ kind: "expression", patterns: [pattern] })),
  );
  const property = fc.asyncProperty(fc.array(query), fc.array(words("a", "b", "ab", ".")), async (queries, lines) => {
    const probes = (await Promise.all(queries.map((one) => probesOf(one)))).flat();
    const found = await scanner(probes)("file", lines.join("\n"), () => true);
    for (const one of queries) {
      const [pattern] = one.patterns;
      const expected = lines
        .map((line, at) => [at + 1, (one.kind === "text" ? line.indexOf(pattern) : line.search(pattern)) + 1])
        .filter(([, column]) => column > 0);
      expect(found.filter(([own]) => own === one).map(([, { line, column }]) => [line, column])).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a claim says that it left out a file too large to search, unless that is binary", async () => {
  const repo = repository(claiming("No debugging.\n  - forbid: `debugger` in `src/**`"));
  for (const name of ["bundle.js", "film.mp4"]) {
    repo.write({ [`src/${name}`]: "" });
    truncateSync(repo.path(`src/${name}`), 33 * 1024 * 1024);
  }
  repo.git("add", "--intent-to-add", "src");
  expect((await lint({ root: repo.root, rules: ["dead-claim"] })).findings).toMatchObject([
    { message: expect.stringMatching(/not checked in src\/bundle\.js: .*32 MB/) },
  ]);
});
