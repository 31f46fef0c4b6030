import { distance } from "fastest-levenshtein";
import type { Problem } from "../model/layer.ts";
import { DEFAULT_POLICY, type Policy } from "../model/policy.ts";
import type { Point } from "../model/position.ts";
import { clipped } from "../model/words.ts";
import { type Document, frontMatterLines, headingText, type Leaf, sourceOf } from "./document.ts";
import { plainPunctuation } from "./punctuation.ts";

/** A `key: value` that may be a setting. */
interface Pair extends Point {
  key: string;
  value: string;
  /** An `item` is surely meant as a setting, a `line` may be prose, and an `example` counts only if nothing else sets its key. */
  form: "item" | "line" | "example";
}

const SETTINGS = Object.keys(DEFAULT_POLICY) as (keyof Policy)[];
const WINDOWS = ["working_window", "active_window", "archive_window"] as const;
const SWITCHES = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));
const AUTO_CORE = /auto[-_ ]?core/i;

export function readPolicy(doc: Document): { policy: Partial<Policy>; problems: Problem[] } {
  const policy: Partial<Policy> = {};
  const problems: Problem[] = [];
  const places = new Map<string, Pair>();
  const fault = ({ key, line, column }: Pair, message: string): void => {
    problems.push({ kind: "policy", line, column, key, message });
  };

  if (doc.source.trim() === "") {
    const message = "This file is empty. Restore it from git, or delete it to use the default settings.";
    problems.push({ kind: "policy", line: 1, column: 1, message });
  }
  const pairs = pairsOf(doc);
  const keys = new Set(pairs.filter(({ form }) => form !== "example").map(({ key }) => key));
  for (const pair of pairs) {
    const { key, value, form } = pair;
    const setting = SETTINGS.find((name) => name === key) ?? SETTINGS.find((name) => distance(name, key) <= 2);
    if (!setting || (form === "example" && keys.has(key))) continue;
    const earlier = places.get(setting);
    const read = setting === "enabled" ? SWITCHES.get(value) : /^\d{1,9}$/.test(value) ? Number(value) : undefined;
    if (setting !== key) {
      fault(pair, `${key} is not a setting. Did you mean ${setting}?`);
    } else if (read === undefined) {
      const wanted = setting === "enabled" ? "true or false" : "a whole number";
      fault(pair, `${setting} is "${clipped(value, 40)}". Write ${wanted}, and put any comment after a #.`);
    } else if (earlier && policy[setting] !== read) {
      fault(pair, `${setting} is ${read} here and ${policy[setting]} on line ${earlier.line}. Keep one.`);
    } else {
      Object.assign(policy, { [setting]: read });
      places.set(setting, pair);
    }
  }

  const [working = 0, active = 0, archive = 0] = WINDOWS.map((name) => policy[name] ?? DEFAULT_POLICY[name]);
  const misplaced =
    working > active
      ? (places.get("working_window") ?? places.get("active_window"))
      : active > archive
        ? (places.get("archive_window") ?? places.get("active_window"))
        : undefined;
  if (misplaced && problems.length === 0) {
    fault(misplaced, `The windows are ${working}, ${active} and ${archive}. Order them: ${WINDOWS.join(" ≤ ")}.`);
  }
  return { policy, problems };
}

/** The pairs in front matter, lists, plain lines, tables and code. `enabled` counts only where it belongs to Auto-core. */
function pairsOf(doc: Document): Pair[] {
  const pairs: Pair[] = [];
  let isInAutoCore = false;
  const add = (text: string, at: Point, form: Pair["form"]): void => {
    const pair = pairOf(text);
    if (!pair) return;
    const isAutoCore = /^auto_?core(?:_enabled)?$/.test(pair.key);
    if (isAutoCore && pair.value === "") isInAutoCore = true;
    // Outside a list, `archive_window: how long a fact stays` explains the setting.
    const isProse = form !== "item" && !/^(?:-?\d|[a-z]+$)/.test(pair.value);
    if (isProse || (isAutoCore ? !SWITCHES.has(pair.value) : distance(pair.key, "enabled") <= 2 && !isInAutoCore))
      return;
    pairs.push({ ...pair, ...at, form, ...(isAutoCore && { key: "enabled" }) });
  };

  for (let line = 2; line < frontMatterLines(doc.source); line++) add(doc.line(line), { line, column: 1 }, "line");
  for (const leaf of doc.leaves) {
    const { block, parents } = leaf;
    const isItem = parents.at(-1)?.type === "item" && parents.at(-1)?.children?.[0] === block;
    if (block.depth && parents.length === 0) {
      // A `# comment` between settings is a heading to Markdown, but it ends no section.
      if (block.depth > 1 || !isInAutoCore) isInAutoCore = AUTO_CORE.test(headingText(doc, block));
      // A rule straight under a line makes a heading of that line.
      if (block.endLine === block.line) continue;
    }
    if (block.type === "row") {
      const { text, isDefault } = rowOf(doc, leaf);
      add(text, { line: block.line, column: block.column }, isDefault ? "example" : "line");
    } else if (block.type !== "html") {
      const lines = sourceOf(doc, block)
        .replace(/<!--.*?(?:-->|$)|~~[^~]+~~/gs, (hidden) => hidden.replace(/[^\n]/g, " "))
        .split("\n");
      lines.forEach((text, at) => {
        const form = block.type === "code" ? "example" : isItem && at === 0 ? "item" : "line";
        const next = /^\s*[-\w]+\s*$/.test(lines[at + 1] ?? "") && /:[^\w:]*$/.test(text) ? lines[at + 1] : "";
        add(`${text} ${next}`, { line: block.line + at, column: at === 0 ? block.column : 1 }, form);
      });
    }
  }
  return pairs;
}

/** A row as `key: value`. The value is under the heading Value, or else it is the first number or switch that is no default. */
function rowOf(doc: Document, { block, parents }: Leaf): { text: string; isDefault: boolean } {
  const headings = doc.cells(sourceOf(doc, parents.at(-1)?.children?.[0] ?? block)).slice(1);
  const [key, ...cells] = doc.cells(sourceOf(doc, block));
  const columns = cells.map((cell, at) => ({
    text: `${key}: ${cell}`,
    isDefault: /default/i.test(headings[at] ?? ""),
    isNamed: /value|current/i.test(headings[at] ?? "") && cell !== "",
    isValue: /^\W*(?:\d|(?:true|false|yes|no|on|off)\W*$)/i.test(cell),
  }));
  const own = columns.filter(({ isDefault }) => !isDefault);
  return (
    own.find(({ isNamed }) => isNamed) ??
    [...own, ...columns].find(({ isValue }) => isValue) ?? { text: "", isDefault: false }
  );
}

const PAIR = /^[\s>]*(?:[-+] +)?_*([A-Za-z][\w .-]*)[:=][_\s]*(.*)$/;
/** A unit that is the right one, a comment or a note, or the end of a sentence. */
const AFTER_VALUE =
  /(?<=\d) ?(?:sessions?|logs?|lines?|facts?|uses?|reviews?)\b.*|(?:#|\/\/|\(|[—–]| --? |[,;.](?!\d)).*/;

/** `**Archive window:** "30" sessions # why` gives `archive_window` and `30`. */
function pairOf(text: string): { key: string; value: string } | undefined {
  const [, key, value = ""] =
    PAIR.exec(
      plainPunctuation(text)
        .normalize("NFKC")
        .replace(/[*`"'“”\\]/g, ""),
    ) ?? [];
  if (!key) return undefined;
  const words = key.replace(/(?<=[a-z])(?=[A-Z])/g, "_").match(/[A-Za-z\d]+/g) ?? [];
  return {
    key: words.join("_").toLowerCase(),
    value: value.toLowerCase().replace(AFTER_VALUE, "").replace(/_/g, "").trim(),
  };
}
