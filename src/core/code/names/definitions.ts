import { groupBy } from "../../model/lists.ts";
import { type Name, wordsOf } from "../../model/name.ts";
import { matches } from "../../model/patterns.ts";
import type { Content } from "../../model/source.ts";
import { sourceText } from "../scan.ts";

/** A symbol or a script, by its text. */
export type Sought = Pick<Name, "kind" | "text">;

const PROSE = /\.(?:md[cx]?|markdown|rst|adoc|txt|log|patch|diff)$|(?:^|\/)(?:CHANGELOG|CHANGES|README|NEWS)$/i;
const DATA =
  /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|eot|zip|gz|jar|wasm|mp[34]|lock|map|csv|xlsx?|min\.js)$|-lock\.\w+$/i;
const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|__snapshots__|test[-_]?(?:data|fixtures)|test\/resources|node_modules)\//;
const SETTINGS_OR_MARKUP = /\.(?:json[cl5]?|ya?ml|toml|ini|xml|html?|properties|snap|example)$|(?:^|\/)\.[^/]*$/i;

/** No one writes a larger file by hand. */
export const LARGEST_CODE = 1024 * 1024;

export function isCode(path: string): boolean {
  return (!PROSE.test(path) || path.endsWith("CMakeLists.txt")) && !DATA.test(path) && !TEST_DATA.test(path);
}

/** Settings and markup can keep a word alive, but define none. A sample `.env` does define the variables of a project. */
export function canDefine(path: string): boolean {
  return (
    runnerOf(path) !== undefined ||
    /(?:^|[/.])env\.(?:example|sample|template)$/.test(path) ||
    (isCode(path) && !SETTINGS_OR_MARKUP.test(path))
  );
}

const TEST_FILE = /(?:^|\/)test_[^/]*$|(?:[._]test|\.spec|[a-z\d]Tests?)\.\w+$|_spec\.rb$/;

/** What else a file of test cases defines is local to it: a sample, or a stand-in for something of a dependency. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

export function isForTests({ text }: Pick<Sought, "text">): boolean {
  return /test|should|mock|fake|stub|fixture|setup|assert|expect/i.test(text);
}

export function runnerOf(path: string): string | undefined {
  if (/(?:^|\/)package\.json$/.test(path)) return "npm";
  if (/(?:^|\/)(?:GNU)?makefile[^/]*$|\.mk$/i.test(path)) return "make";
  return /(?:^|[/.])just(?:file)?$/i.test(path) ? "just" : undefined;
}

/** The scripts or targets of a manifest, each after its runner. */
function scriptsIn(path: string, text: string): string[] {
  const runner = runnerOf(path);
  if (runner === "npm") {
    // Read by pattern, so that a manifest with a stray comma or a conflict in it still has its scripts.
    const scripts = /"scripts"\s*:\s*\{((?:"(?:[^"\\]|\\.)*"|[^"}])*)/.exec(text)?.[1] ?? "";
    return matches(/"((?:[^"\\]|\\.)*)"(\s*:)?/g, scripts).flatMap(([, name, isKey]) => (isKey ? `npm ${name}` : []));
  }
  const targets = runner === "make" ? /^([^\s:=#.][^:=#\n]*):(?!:?=)/gm : /^(?:alias |@)?([\w-]+)[^:\n]*:/gm;
  return runner
    ? matches(targets, text).flatMap(([, names = ""]) => names.split(/\s+/).map((name) => `${runner} ${name}`))
    : [];
}

const TYPE_KEYWORDS = [
  "class",
  "enum",
  "interface",
  "message",
  "module",
  "namespace",
  "object",
  "protocol",
  "record",
  "struct",
  "trait",
  "type",
  "typealias",
  "union",
];
const FUNCTION_KEYWORDS = [
  "def",
  "defp",
  "defmodule",
  "define",
  "fn",
  "fun",
  "func",
  "function",
  "macro_rules!",
  "mod",
  "rpc",
  "sub",
];
const ANY_KEYWORD = [...TYPE_KEYWORDS, ...FUNCTION_KEYWORDS].join("|");

/** What stands before and after a word on its line. */
type Form = [before: RegExp, after: RegExp];

/** The forms that a definition takes across languages. */
const DEFINITIONS: Form[] = [
  // class Cart, def self.total, func (c *Cart) Total
  [
    new RegExp(String.raw`^\s*[#@]?(?:[\w()@]+\s+)*(?:${ANY_KEYWORD})\*?\s+(?:\([^()]*\)\s*|\w+(?:\.|::))?$`),
    /^(?!::)(?:[?!]?\s*(?:$|[^\w\s,.])|\s+(?:extends|implements|struct|interface|do|where|func)\b|\s+\S+$)/,
  ],
  // A variable at the top of a file, or one that holds a function. Other locals are too fleeting to be meant.
  [/^(?:(?:export|pub\S*|declare)\s+)?(?:const|let|var|val|static)\s+$/, /^(?!\s*=\s*(?:require|await import)\b)/],
  [
    /^\s*(?:(?:const|let|var|static|async|readonly)\s+|(?:module\.)?exports\.)?$/,
    /^\s*[:=]\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|\w+)\s*(?::[^=]+)?=>)/,
  ],
  // A constant of a script: MAX_SIZE = 10
  [/^$/, /^\s*(?::[^=]+)?=(?!=)/],
  // A member with a modifier: private final Queue orders, pub total: u32
  [
    /^\s*(?:public|private|protected|internal|static|pub(?:\(\w+\))?)\s+(?!use\b)(?:[\w<>[\].,?]+\s+)*$/,
    /^\s*(?:[(;:{]|=(?!=))/,
  ],
  // A method, or a function of C or shell: int total(void) {
  [
    /^\s*(?!(?:if|else|for|while|switch|match|return|new|await)\b)(?:[\w<>[\]:]+[\s*&]+)*(?:\w+::)?$/,
    /^\((?:[^()"'`]|\([^()]*\))*\)\s*(?::[^=;]+|throws [^;]+|const\s*)?\{\s*\}?\s*$/,
  ],
];
/** Inside its type, a field or a case needs no more than to open a line. */
const MEMBER: Form = [/^\s+(?:(?:case|readonly|val|var|let)\s+|self\.)?$/, /^(?:\??:(?!:)|\s*[,={(]|\s+[\w*[]|$)/];
/** A name such as `MAX_SIZE` is no local, however far it is indented. */
const CONSTANT: Form = [/^\s*(?:(?:const|export|final|readonly|val)\s+)*$/, /^\s*(?::[^=]+)?=(?!=)/];
const EXTENDS_TYPE: Form = [/^\s*(?:impl\b.*\s|extension\s+|func \(\w+ \*?)$/, /^/];

/** A longer line is generated. */
const LONGEST_LINE = 400;
const FEW_WORDS = 4;

export interface Reader {
  /** Those of the sought names that a file defines. */
  defined(path: string, content: Content): string[];
  /** Those that it shows to be still there. For a plain word, having it is enough. */
  present(path: string, content: Content): string[];
}

/** Finds any number of symbols and scripts in one pass over a text. */
export function readerOf(sought: Sought[]): Reader {
  const scripts = new Set(sought.filter(({ kind }) => kind === "script").map(({ text }) => text));
  const symbols = [...new Set(sought.filter(({ kind }) => kind === "symbol").map(({ text }) => text))];
  const byLastWord = groupBy(symbols, (text) => wordsOf({ text }).at(-1));
  const words = [...new Set(symbols.flatMap((text) => wordsOf({ text })))].sort();
  const isAscii = words.every((word) => /^\w+$/.test(word));
  const anyWord = wordPattern(words);
  // A file without the type has nothing to say about its members, however common their names are.
  const firstWords = [...new Set(symbols.map((text) => wordsOf({ text })[0] ?? ""))].sort();
  const anyFirstWord = firstWords.length < words.length ? wordPattern(firstWords) : undefined;

  const textOf = (path: string, content: Content): string => {
    if ("fault" in content || content.length > LARGEST_CODE) return "";
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
    if (runnerOf(path) || !isAscii || (bytes[0] ?? 0) >= 0xfe) return sourceText(bytes) ?? "";
    // Looking for a few words in bytes, and reading bytes as Latin-1, are each several times quicker than decoding.
    const mayHaveOne = firstWords.length > FEW_WORDS || firstWords.some((word) => bytes.includes(word, 0, "latin1"));
    return mayHaveOne && !bytes.subarray(0, 8000).includes(0) ? bytes.toString("latin1") : "";
  };
  const find = (path: string, content: Content, isEnough: (word: Uses, owner?: Uses) => boolean): string[] => {
    const text = textOf(path, content);
    if (text === "") return [];
    const found = scripts.size > 0 ? scriptsIn(path, text).filter((script) => scripts.has(script)) : [];
    const hits = groupBy(anyFirstWord && text.search(anyFirstWord) < 0 ? [] : usesOf(anyWord, text), ([word]) => word);
    for (const [word, own] of hits) {
      for (const symbol of byLastWord.get(word) ?? []) {
        const owner = symbol === word ? undefined : hits.get(symbol.slice(0, -word.length - 1));
        if ((symbol === word || owner) && isEnough(own, owner)) found.push(symbol);
      }
    }
    return found;
  };
  const ownsType = (type: Uses): boolean => hasForm(type, [...DEFINITIONS, EXTENDS_TYPE]);
  return {
    defined: (path, content) =>
      find(path, content, (word, type) =>
        type ? ownsType(type) && hasForm(word, [...DEFINITIONS, MEMBER]) : hasForm(word, DEFINITIONS),
      ),
    present: (path, content) =>
      find(
        path,
        content,
        (word, type) => !type || ownsType(type) || hasForm(word, DEFINITIONS) || isQualified(word, type),
      ),
  };
}

/** The other types that a file names where it declares a type, or mixes one in. */
export function parentsOf(type: string, content: Content | undefined): string[] {
  const text = content && !("fault" in content) ? (sourceText(content) ?? "") : "";
  const declarations = new RegExp(
    `\\b(?:${TYPE_KEYWORDS.join("|")}) ${type}\\b.*|^\\s+(?:include|extend|use) .*`,
    "gm",
  );
  const words = matches(declarations, text).flatMap(([line]) => line.match(/\b[A-Z]\w+/g) ?? []);
  return [...new Set(words)].filter((word) => word !== type);
}

/** For a few words it leaves the start of a word for `usesOf` to check, since V8 then skips through a text faster. */
function wordPattern(words: string[]): RegExp | undefined {
  const start = words.length > 2 * FEW_WORDS && words.every((word) => /^\w/.test(word)) ? "\\b" : "";
  return words.length > 0 ? new RegExp(`${start}(?:${words.join("|")})(?!\\w)`, "g") : undefined;
}

function usesOf(pattern: RegExp | undefined, text: string): RegExpExecArray[] {
  return pattern ? matches(pattern, text).filter(({ index }) => !/\w/.test(text[index - 1] ?? "")) : [];
}

/** The places of one word in a text. */
type Uses = RegExpExecArray[];

function hasForm(uses: Uses, forms: Form[]): boolean {
  return uses.some(({ input, index, 0: word }) => {
    const near = input.slice(Math.max(0, index - LONGEST_LINE), index);
    const before = near.slice(near.lastIndexOf("\n") + 1);
    const [after = ""] = input.slice(index + word.length, index + word.length + LONGEST_LINE).split(/\r?\n/, 1);
    if (before.length >= LONGEST_LINE || /^\s*(?:import|from|use)\s/.test(before)) return false;
    const all = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(word) ? [...forms, CONSTANT] : forms;
    return all.some(([left, right]) => right.test(after) && left.test(before));
  });
}

/** Whether the member is written right after its type somewhere, as where it is inherited or generated. */
function isQualified(member: Uses, type: Uses): boolean {
  const ends = new Set(type.map(({ index, 0: word }) => index + word.length));
  return member.some(({ index }) => ends.has(index - 1) || ends.has(index - 2));
}
