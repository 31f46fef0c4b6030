// What the test runners take for tests, test data and settings. Paths start at the top of the repository.

const anyOf = (patterns: RegExp[]): RegExp =>
  new RegExp(`(?:^|/)(?:${patterns.map(({ source }) => source).join("|")})`);

/** Protected where it exists already. A hook may add more. */
export const testName = anyOf([
  /(?:tests?|__tests__|spec)\//,
  /[^/]*(?:\.test|\.spec|_test|\.test-d)\.[^/]*$/,
  /(?:test|spec|test-[^/]*|[^/]*-test)\.[cm]?[jt]sx?$/, // node --test, jest
  /(?:tests?|test_[^/]*)\.py$/, // pytest, unittest
  /tests?\.rs$/,
]);

/** The same for what tests read and compare with. */
export const testData = anyOf([
  /(?:test[-_]?data|fixtures|__fixtures__|__snapshots__)\//,
  /[^/]*\.(?:snap|snapshot|golden)$/,
]);

/** Protected whether new or old, since a runner picks these up by their names alone. */
export const runnerConfiguration = anyOf([
  /(?:vitest|vite|jest|playwright|ava|babel|node)\.(?:config|workspace|projects|setup)\.[^/]+$/,
  /(?:\.mocharc\.[^/]+|\.babelrc[^/]*|\.npmrc|\.rspec|setupTests\.[jt]sx?)$|__mocks__\//,
  /(?:conftest\.py|\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|(?:site|user)customize\.py)$/,
  /(?:pytest|unittest)(?:\.py|\/__main__\.py)$/, // `python -m` would run these in place of the runner
  /(?:\.cargo\/config(?:\.toml)?|\.config\/nextest\.toml|go\.work)$/,
]);

/** A project can tell its runner to look for other names, so a test is also known by how it is written. */
const testCode: [file: RegExp, code: RegExp][] = [
  [/\.[cm]?[jt]sx?$/, /(?:from |require\()["'](?:node:test|vitest|@jest\/globals)["']/],
  [/\.[cm]?[jt]sx?$/, /^(?:describe|suite|test|it)(?:\.\w+)*\(\s*["'`[]/m],
  [
    /\.py$/,
    /^(?:import|from) pytest\b|^class \w+\(.*TestCase\):|^def test_\w*\(.*\n(?:(?:[ \t].*)?\n)*?[ \t]+assert /m,
  ],
];

export function isTestCode(path: string, text: string): boolean {
  return testCode.some(([file, code]) => file.test(path) && code.test(text));
}

/** The set-up files that a runner's configuration names, as written there. */
export function setupFilesIn(configuration: string): string[] {
  const settings = /\b(?:setupFiles(?:AfterEnv)?|global(?:Setup|Teardown))["']?\s*:\s*(\[[^\]]*\]|["'][^"']+["'])/g;
  return [...configuration.matchAll(settings)].flatMap(([, value = ""]) =>
    [...value.matchAll(/["'](?:<rootDir>\/)?([^"']+)["']/g)].map(([, file = ""]) => file),
  );
}

/** Each manifest, with the part of it that says which tests run, and how. The rest is the hook's to edit. */
const manifests: [file: RegExp, runnerPart: (text: string) => unknown][] = [
  [
    /(?:^|\/)package\.json$/,
    (text) => {
      const { scripts = {}, workspaces, jest, babel, mocha, ava } = packageManifest(text);
      return { scripts, workspaces, jest, babel, mocha, ava };
    },
  ],
  [
    /(?:^|\/)(?:pyproject\.toml|setup\.cfg)$/,
    // TOML can set pytest's options in a table of their own, or by a dotted key from the top or from `[tool]`.
    (text) =>
      tablesOf(text).filter((table) => /^\[[^\n]*pytest|^\s*(?:tool\s*\.\s*)?pytest\s*(?:\.|=\s*\{)/m.test(table)),
  ],
  [
    /(?:^|\/)Cargo\.toml$/,
    (text) => [
      tablesOf(text).filter((table) => /^\[+\s*(?:test|profile\.test)\b/.test(table)),
      text.match(cargoSwitch)?.map(withoutSpaces),
    ],
  ],
  [/(?:^|\/)go\.mod$/, (text) => text.match(/^\s*ignore\s*(?:\([^)]*\)|.*)/gm)?.map(withoutSpaces)],
];

const cargoKeys = [
  "test",
  "doctest",
  "harness",
  "autotests",
  "required-features",
  "default-members",
  "debug-assertions",
  "overflow-checks",
];
const cargoSwitch = new RegExp(`(?<![\\w-])(?:${cargoKeys.join("|")})["']?\\s*=\\s*(?:\\[[^\\]]*\\]|true|false)`, "g");

export function runnerPartOf(path: string): ((text: string) => unknown) | undefined {
  return manifests.find(([file]) => file.test(path))?.[1];
}

export function packageManifest(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return {};
  }
}

function tablesOf(toml: string): string[] {
  return toml.split(/^(?=[ \t]*\[)/m).map((table) => table.trim());
}

/** The tests that a source file holds beside its code, each without its white space. */
export function inlineTests(path: string, text: string): string[] {
  const blocks = (start: RegExp): string[] =>
    [...text.matchAll(start)].map(({ 0: opening, index }) => opening + blockAt(text, index + opening.length));
  const all = (pattern: RegExp): string[] => text.match(pattern) ?? [];
  if (path.endsWith(".rs"))
    return [...blocks(rustTest), ...all(rustTestModule), ...all(rustDocTest)].map(withoutSpaces);
  if (path.endsWith(".py")) return all(pythonDocTest).map(withoutSpaces);
  return blocks(/^if \(import\.meta\.vitest\)/gm).map(withoutSpaces);
}

/** These begin at the first attribute, so that an added `#[ignore]` or `#[should_panic]` is a change too. */
const rustTest = /(?:#\[.*\]\s*){0,8}#\[(?:\w+::)*(?:test|rstest|test_case)\b/g;
const rustTestModule = /(?:#\[.*\]\s*){0,8}#\[cfg\(test\)\]\s*(?:#\[.*\]\s*){0,8}(?:pub )?mod \w+/g;
const rustDocTest = /^[ \t]*\/\/[/!] *```.*\n(?:[ \t]*\/\/[/!].*\n)*?[ \t]*\/\/[/!] *```/gm;
const pythonDocTest = /^[ \t]*>>> .*(?:\n[ \t]*(?!>>> |"""|''')\S.*)*/gm;

/** From `start` to the brace that closes the first one after it. Braces in strings and line comments do not count. */
function blockAt(text: string, start: number): string {
  const marks = /"(?:\\.|[^"\\])*"|'[{}"]'|\/\/.*|[{}]/g;
  marks.lastIndex = start;
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(marks)) {
    if (mark === "{") depth++;
    else if (mark === "}" && --depth <= 0) return text.slice(start, index + 1);
  }
  return text.slice(start);
}

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Whether the guard needs the file's text as well as its name. */
export function isJudgedByText(path: string): boolean {
  return /\.(?:[cm]?[jt]sx?|py|rs)$/.test(path) || runnerPartOf(path) !== undefined;
}
