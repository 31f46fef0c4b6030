import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderGithub } from "../../../src/lint/report/github.ts";
import { renderGitlab } from "../../../src/lint/report/gitlab.ts";
import { renderSarif } from "../../../src/lint/report/sarif.ts";
import { sarifErrors } from "../../support/sarif.ts";

const context = {
  prefix: "apps/shop/",
  version: "1.2.3",
  rules: [
    { name: "overdue", severity: "warning", summary: "A fact has faded.", page: "# overdue" },
    { name: "broken-trace", severity: "error", summary: "A link leads nowhere.", page: "# broken-trace" },
  ],
};

const finding = (fields = {}) => ({
  rule: "broken-trace",
  severity: "error",
  message: "bp-offline serves vision-shpo.",
  file: "memory/continuity.md",
  line: 41,
  column: 52,
  fixable: false,
  related: [],
  identity: "broken-trace bp-offline vision-shpo",
  ...fields,
});

const related = [{ file: "memory/vision.md", line: 3, column: 1, message: "the Vision" }];
const sarif = (findings, given = context) => JSON.parse(renderSarif(findings, given));
const gitlab = (findings, given = context) => JSON.parse(renderGitlab(findings, given));
const results = (findings, given) => sarif(findings, given).runs[0].results;

const awkward = fc.string({ unit: fc.constantFrom(..."ab ü😀%:,#?[](){}\\\n", "::error ", "%0A"), minLength: 1 });
const awkwardFindings = fc.array(
  fc
    .record({
      message: awkward,
      file: awkward.map((name) => `memory/${name}.md`),
      severity: fc.constantFrom("error", "warning", "info"),
      related: fc.constantFrom([], related, [...related, ...related]),
    })
    .map(finding),
  { maxLength: 4 },
);

describe("SARIF", () => {
  test("a result has its rule, level and places, relative to the git root", () => {
    const log = sarif([finding({ related, severity: "info" })]);
    const place = (uri, startLine, startColumn) => ({
      physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine, startColumn } },
    });
    expect(log.runs[0].results).toEqual([
      {
        ruleId: "broken-trace",
        ruleIndex: 1,
        level: "note",
        message: { text: "bp-offline serves vision-shpo." },
        locations: [place("apps/shop/memory/continuity.md", 41, 52)],
        relatedLocations: [{ id: 0, ...place("apps/shop/memory/vision.md", 3, 1), message: { text: "the Vision" } }],
        partialFingerprints: { primaryLocationLineHash: expect.stringMatching(/^[a-f\d]{32}$/) },
      },
    ]);
    expect(log.runs[0].tool.driver.rules[1]).toEqual({
      id: "broken-trace",
      shortDescription: { text: "A link leads nowhere." },
      fullDescription: { text: "A link leads nowhere." },
      help: { text: "# broken-trace", markdown: "# broken-trace" },
      defaultConfiguration: { level: "error" },
    });
  });

  test("any findings validate against the official schema, and keep their paths", () => {
    expect(sarifErrors(sarif([finding({ line: 0 })]))).not.toEqual([]);
    fc.assert(
      fc.property(awkwardFindings, (findings) => {
        expect(sarifErrors(sarif(findings))).toEqual([]);
        const uris = results(findings).map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
        expect(uris.map(decodeURIComponent)).toEqual(findings.map(({ file }) => `apps/shop/${file}`));
      }),
      { seed: 4 },
    );
  });

  test("text from memory becomes no link or placeholder", () => {
    const texts = ["[click](https://example.com) {0}", "[[bp-x]]"].map((message) => finding({ message }));
    expect(results(texts).map(({ message }) => message.text)).toEqual([
      "\\[click\\](https://example.com) {{0}}",
      "[[bp-x]]",
    ]);
  });

  test("old findings are kept, and marked", () => {
    const findings = [finding({ preexisting: true }), finding()];
    expect(sarifErrors(sarif(findings))).toEqual([]);
    expect(results(findings).map(({ baselineState }) => baselineState)).toEqual(["unchanged", "new"]);
  });
});

describe("GitHub", () => {
  test("new findings are annotations, and old ones are counted", () => {
    const findings = [
      finding({ related }),
      finding({ preexisting: true }),
      finding({ severity: "info", message: "Hm." }),
    ];
    const properties = "file=apps/shop/memory/continuity.md,line=41,col=52,title=broken-trace";
    expect(renderGithub(findings, context).split("\n")).toEqual([
      `::error ${properties}::apps/shop/memory/continuity.md:41: bp-offline serves vision-shpo.%0Aapps/shop/memory/vision.md:3: the Vision`,
      `::notice ${properties}::apps/shop/memory/continuity.md:41: Hm.`,
      "memlint: 1 error, 0 warnings, 1 info. Not caused by this change, and not shown: 1 finding.",
      "",
    ]);
  });

  test("special characters are escaped, and control codes removed", () => {
    const [line] = renderGithub([finding({ file: "a,b:c%.md", message: "5%\r\n::stop\x1b[2J" })], context).split("\n");
    expect(line).toBe(
      "::error file=apps/shop/a%2Cb%3Ac%25.md,line=41,col=52,title=broken-trace::apps/shop/a,b:c%25.md:41: 5%25%0A::stop",
    );
  });

  test("any finding is one command, which decodes to its text", () => {
    fc.assert(
      fc.property(awkwardFindings, (findings) => {
        const lines = renderGithub(findings, context).split("\n").slice(0, -2);
        expect(lines).toHaveLength(findings.length);
        for (const [index, { file, message }] of findings.entries()) {
          const [, path, text] = /^::\w+ file=([^,:]*),line=41,col=52,title=broken-trace::(.*)$/.exec(lines[index]);
          expect(decodeURIComponent(path)).toBe(`apps/shop/${file}`);
          expect(decodeURIComponent(text)).toContain(message);
        }
      }),
      { seed: 4 },
    );
  });
});

test("GitLab gets the fields that it reads, for old findings too", () => {
  expect(gitlab([])).toEqual([]);
  expect(gitlab([finding({ preexisting: true })])).toEqual([
    {
      description: "bp-offline serves vision-shpo.",
      check_name: "broken-trace",
      fingerprint: expect.stringMatching(/^[a-f\d]{32}$/),
      severity: "major",
      location: { path: "apps/shop/memory/continuity.md", lines: { begin: 41 } },
    },
  ]);
});

describe.each([
  ["SARIF", (...args) => results(...args).map((result) => result.partialFingerprints.primaryLocationLineHash)],
  ["GitLab", (...args) => gitlab(...args).map(({ fingerprint }) => fingerprint)],
])("a fingerprint in %s", (_, prints) => {
  test("outlasts a new line, message and severity", () => {
    expect(prints([finding({ line: 90, message: "Other.", severity: "info" })])).toEqual(prints([finding()]));
  });

  test("differs for a repeat, another identity and another layer", () => {
    const here = prints([finding(), finding(), finding({ identity: "other" })]);
    expect(new Set([...here, ...prints([finding()], { ...context, prefix: "" })]).size).toBe(4);
  });

  test("stays with the old finding when a repeat is added above it", () => {
    expect(prints([finding({ line: 2 }), finding({ preexisting: true })])[1]).toBe(prints([finding()])[0]);
  });
});
