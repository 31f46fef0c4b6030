import { LETTER } from "../model/id.ts";
import { linkedPath } from "../model/link-target.ts";
import type { Name } from "../model/name.ts";
import { matches } from "../model/patterns.ts";
import { scriptCalls } from "./command-line.ts";
import { type Document, isFence, type Leaf } from "./document.ts";
import { treeEntries } from "./drawn-tree.ts";
import { isExample } from "./examples.ts";
import type { Inline } from "./remark.ts";

/** A name at an offset into the text that it was found in. */
type Found = Pick<Name, "kind" | "text" | "written" | "form"> & { offset: number };

/** The paths, symbols and scripts that a document may be naming. Struck text and comments name nothing. */
export function readNames(doc: Document, leaves: Leaf[]): Name[] {
  return leaves.flatMap((leaf) => {
    const found = leaf.block.type === "code" ? inCodeBlock(doc, leaf) : inProse(doc, leaf);
    return found
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, ...name }) => ({ ...name, ...doc.point(leaf.start + offset) }));
  });
}

const LONGEST_NAME = 300;

/** A fence in any other language holds sample code. Only its imports name anything. */
const SHELL_OR_TEXT = [
  "",
  "bash",
  "cmd",
  "console",
  "fish",
  "plain",
  "plaintext",
  "powershell",
  "ps1",
  "sh",
  "shell",
  "text",
  "tree",
  "txt",
  "zsh",
];

function inCodeBlock(doc: Document, leaf: Leaf): Found[] {
  const lines = doc.source.slice(leaf.start, leaf.end).split("\n");
  if (isFence(doc, leaf.block)) {
    const [opening = ""] = lines;
    if (!SHELL_OR_TEXT.includes(/\w+/.exec(opening)?.[0].toLowerCase() ?? "")) return inSample(lines.join("\n"));
    lines[0] = " ".repeat(opening.length);
    if (/^[\s>]*(?:```|~~~)/.test(lines.at(-1) ?? "")) lines.pop();
  }
  let end = 0;
  const starts = lines.map(({ length }) => {
    end += length + 1;
    return end - length - 1;
  });
  const entries = treeEntries(lines);
  if (!entries) return lines.flatMap((line, row) => shifted(inCommand(line), starts[row] ?? 0));
  return entries.flatMap(({ path, written, row, offset }): Found[] => {
    const text = pathOf(path);
    const hasWildcard = text !== path.replace(/^\.\//, "");
    if (!text || hasWildcard) return [];
    return [
      { kind: "path", text, written: written.replace(/\/$/, ""), form: "tree", offset: (starts[row] ?? 0) + offset },
    ];
  });
}

function inSample(code: string): Found[] {
  return matches(/(?<=\b(?:from|import|include|require\(?|require_relative) ?["'])[^"'\s]+/g, code).flatMap(
    ({ 0: path, index }) => {
      // The sample is in no folder, so `../` leads nowhere in particular.
      const tail = path.replace(/^(?:\.\.?\/)+/, "");
      return tail.includes("/") && EXTENSION.test(tail)
        ? shifted(inWords(tail), index + path.length - tail.length)
        : [];
    },
  );
}

const CLAIM = /^[*_]{0,2}(?:forbid|require)[*_]{0,2}:[*_]{0,2}\s+(?:(`+).+?\1|\S.*?)\s+in\s/is;

function inProse(doc: Document, leaf: Leaf): Found[] {
  const source = doc.source.slice(leaf.start, leaf.end);
  const inlines = doc
    .spans(leaf)
    .map((span) => ({ ...span, start: span.start - leaf.start, end: span.end - leaf.start }));
  const comments = matches(/(?<!`)<!--.*?(?:-->|$)/gs, source).map(({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
  // What a claim forbids is meant to be gone, so only its globs are names.
  const claimed = leaf.parents.at(-1)?.type === "item" ? (CLAIM.exec(source)?.[0].length ?? 0) : 0;
  const silent = [...comments, ...inlines.filter(({ type }) => type === "struck"), { start: 0, end: claimed }];
  const marked = inlines.filter(({ type }) => type === "code" || type === "destination");

  const found = [
    ...marked.flatMap((inline) => inMarkup(source, inline)),
    ...inWords(blanked(source, marked)).map(
      (name): Found => (source[name.offset - 1] === "@" ? { ...name, form: "link" } : name),
    ),
  ].filter(({ offset }) => !silent.some(({ start, end }) => start <= offset && offset < end));
  if (claimed > 0) return globsIn(source, claimed, marked, found);
  const meant = found.filter((name) => !isPattern(name, source));
  return inlines.some(({ type }) => type === "link") ? withLabels(meant, inlines) : meant;
}

/** `src` is no path in prose, but it is one as a claim's glob. */
function globsIn(source: string, from: number, marked: Inline[], found: Found[]): Found[] {
  const spans = marked
    .filter(({ start }) => start >= from)
    .flatMap(({ start, end }) => {
      const text = pathOf(source.slice(start, end).replace(/^`+|`+$/g, ""));
      return text ? { text, offset: source.indexOf(text, start) } : [];
    });
  return [
    ...spans,
    ...found.filter(
      ({ form, offset }) => form === "word" && !marked.some(({ start, end }) => start <= offset && offset < end),
    ),
  ].map((name) => ({ ...name, kind: "path", form: "glob" }));
}

/** A file name without a folder shows how to name files if it is given as an example, or is one of a numbered row. */
function isPattern({ kind, text, form, offset }: Found, source: string): boolean {
  if (kind !== "path" || form === "link" || text.includes("/")) return false;
  return /\D[_-]0\d+\.\w+$/.test(text) || isExample(source, offset);
}

function inMarkup(source: string, inline: Inline): Found[] {
  const whole = source.slice(inline.start, inline.end);
  if (inline.type !== "destination") {
    const content = whole.replace(/^`+\s*/, "");
    return shifted(inSpan(content.replace(/`+$/, "").trimEnd()), inline.end - content.length);
  }
  const scheme = whole.startsWith("mdc:") ? "mdc:".length : 0;
  const text = pathOf(linkedPath("", inline.url.slice(scheme)) ?? "");
  const written = whole.slice(scheme).replace(/\/?(?:[?#].*|(?::\d+){1,2})?$/, "");
  return text ? [{ kind: "path", text, written, form: "link", offset: inline.start + scheme }] : [];
}

/** A path in the text of a link speaks of the link's target, which may well be in another project. */
function withLabels(found: Found[], inlines: Inline[]): Found[] {
  const links = inlines.filter(({ type }) => type === "link");
  return found.flatMap((name): Found[] => {
    const link = links.find(({ start, end }) => start <= name.offset && name.offset < end);
    if (!link || name.form === "link") return [name];
    const isLocal = found.some(({ form, offset }) => form === "link" && link.start <= offset && offset < link.end);
    return isLocal ? [name.kind === "path" ? { ...name, form: "label" } : name] : [];
  });
}

function blanked(source: string, ranges: { start: number; end: number }[]): string {
  let text = "";
  for (const { start, end } of ranges) text += source.slice(text.length, start).padEnd(end - text.length);
  return text + source.slice(text.length);
}

const WORD = String.raw`(?!\d)[${LETTER}_]+`;
/** `name`, `Type.member`, `a::b::c` or `Type#member`, perhaps with a sigil, type arguments and a call. */
const SYMBOL = new RegExp(String.raw`^[@$.#:&]?(${WORD}(?:(?:\.|::|#|->)${WORD})*)[!?]?(?:<.*>)?(\(.*\))?;?$`);
const SPACED_PATH = new RegExp(`^[${LETTER} _./()&-]+$`);
const HAS_LETTER = new RegExp(`[${LETTER}]`);
const EXTENSION = /[^\s./]\.[a-z][a-z\d]{0,9}$|(?:^|\/)\.\w|(?:^|\/)[A-Z][a-z]+file$/;

/** Those that often follow a name with a capital, where `Cart.add` is a member and `Cart.java` is not. */
const FILE_TYPES = [
  "cpp",
  "css",
  "hpp",
  "html",
  "java",
  "json",
  "jsx",
  "lock",
  "mdc",
  "php",
  "plist",
  "scala",
  "scss",
  "svelte",
  "swift",
  "toml",
  "tsx",
  "txt",
  "vue",
  "xml",
  "yaml",
  "yml",
];

function inSpan(content: string): Found[] {
  const [, chain = "", call] = SYMBOL.exec(content) ?? [];
  const text = pathOf(content);
  const isOneWord = !/\s/.test(content);
  const isPath = text && (content.includes("/") || EXTENSION.test(text));
  const paths: Found[] = isPath && !call ? [{ kind: "path", text, offset: content.indexOf(text) }] : [];
  // `package.json` has the form of a member too.
  const isFileName =
    paths.length > 0 && (/^[^A-Z]*\.[a-z]{1,4}$/.test(chain) || FILE_TYPES.includes(chain.split(".").at(-1) ?? ""));
  if (chain && !isFileName) return [...paths, ...symbolsOf(content, chain)];
  if (isOneWord && paths.length > 0) return paths;
  // Words with spaces are a command, or else one path with spaces in it.
  return [...(SPACED_PATH.test(content) && !content.includes(" -") ? paths : []), ...inCommand(content)];
}

/** The last word of a chain, and its owner. They share one place, so they get one finding. */
function symbolsOf(content: string, chain: string): Found[] {
  const [last = "", owner = ""] = chain.split(/\.|::|#|->/).reverse();
  const end = content.indexOf(chain) + chain.length;
  if (last.length < 3) return [];
  if (owner.length < 3) return [{ kind: "symbol", text: last, offset: end - last.length }];
  const offset = content.lastIndexOf(owner, end - last.length - owner.length);
  // A lower-case owner is a variable or a module, and does not say where the member is defined.
  const member = owner.charAt(0) !== owner.charAt(0).toLowerCase() ? `${owner}.${last}` : last;
  return [
    { kind: "symbol", text: owner, offset },
    { kind: "symbol", text: member, written: content.slice(offset, end), offset },
  ];
}

function inCommand(line: string): Found[] {
  const scripts = scriptCalls(line).map(
    ({ runner, script, offset }): Found => ({ kind: "script", text: `${runner} ${script}`, written: script, offset }),
  );
  return [...scripts, ...inWords(line)];
}

/** The words with a slash or an extension. A web address is passed over as a whole. */
function inWords(text: string): Found[] {
  return matches(/[^\s"'`()<>[\]{},;|=“”‘’（），。、：—]+/g, text).flatMap(({ 0: word, index }): Found[] => {
    if (word.length > LONGEST_NAME || !/[./]/.test(word) || word.includes("://")) return [];
    const bare = word.replace(/^(?:\*+(?![/.])|@)/, "").replace(/[*.:!?]+$/, "");
    const path = pathOf(bare);
    // A placeholder such as `src/<name>/a.ts` is cut into words, and its end is no path.
    const isRest = /[>}\])]/.test(text[index - 1] ?? "");
    if (!path || isRest || !(bare.includes("/") || EXTENSION.test(path.replace(/[\u3040-\u9fff]+$/, "")))) return [];
    // Chinese and Japanese put no space around a path, so the part in Latin letters may be all of it.
    const latin = /[\u3040-\u9fff]/.test(path) ? /[\w.-]+\/[\w./-]*\w|[\w-]+\.[a-z]\w*/.exec(path)?.[0] : undefined;
    return [path, ...(latin ? [latin] : [])].map((text) => ({
      kind: "path",
      text,
      form: "word",
      offset: index + word.indexOf(text),
    }));
  });
}

/** A path without `./`, a line number, an anchor or a last slash. Of a glob or a pattern, the folder that it starts in. */
function pathOf(written: string): string | undefined {
  if (written.length > LONGEST_NAME || /^[~$%-]|\/\/|\n/.test(written)) return undefined;
  const path = written
    .replace(/^(?:!|@(?!\w+\/[\w-]+$))?(?:\.\/)?/, "")
    .replace(/(?:^|\/)[^/]*(?:[*?{<$…]|\.\.\.(?![^/]*\])).*|[#:].*/, "")
    .replace(/\/$/, "");
  return HAS_LETTER.test(path) ? path : undefined;
}

function shifted(found: Found[], by: number): Found[] {
  return found.map((name) => ({ ...name, offset: name.offset + by }));
}
