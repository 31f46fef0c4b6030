import { distance } from "fastest-levenshtein";
import type { Problem, StateEntry } from "../model/layer.ts";
import { DEFAULT_POLICY, type Policy } from "../model/policy.ts";
import { clipped } from "../model/words.ts";
import { type Document, headingText, sourceOf } from "./document.ts";

interface Entry extends StateEntry {
  section: string;
  isNested: boolean;
}

/** The list items of the form `- key: value`, with or without emphasis. */
function entriesOf(doc: Document, inSection: (title: string) => boolean): Entry[] {
  const entries: Entry[] = [];
  let section = "";
  let isWanted = inSection(section);
  for (const { block, parents } of doc.leaves) {
    // A `# comment` between settings is a heading to Markdown, but it ends no section.
    if (parents.length === 0 && block.depth && (block.depth > 1 || !/auto[- ]?core/i.test(section))) {
      section = headingText(doc, block);
      isWanted = inSection(section);
    }
    const item = parents.at(-1);
    if (!isWanted || item?.type !== "item" || item.children?.[0] !== block || block.type === "code") continue;
    const [, key, value = ""] =
      /^([A-Za-z][\w-]*(?: \w+){0,3}) ?[:=] ?(.*)$/.exec(doc.words(sourceOf(doc, block))) ?? [];
    if (key)
      entries.push({
        key: key.toLowerCase(),
        value,
        section,
        isNested: parents.length > 1,
        line: block.line,
        column: block.column,
      });
  }
  return entries;
}

export function readState(doc: Document): StateEntry[] {
  return entriesOf(doc, (title) => /project state/i.test(title))
    .filter(({ isNested }) => !isNested)
    .map(({ key, value, line, column }) => ({
      key: key.replace(/[ -]/g, "_"),
      value: clipped(value, 400),
      line,
      column,
    }));
}

const SETTINGS = Object.keys(DEFAULT_POLICY) as (keyof Policy)[];
const WINDOWS = ["working_window", "active_window", "archive_window"] as const;

export function readPolicy(doc: Document): { policy: Partial<Policy>; problems: Problem[] } {
  const policy: Partial<Policy> = {};
  const problems: Problem[] = [];
  const places = new Map<string, Entry>();
  const fault = ({ key, line, column }: Entry, message: string): void => {
    problems.push({ rule: "malformed-policy", line, column, key, message });
  };

  for (const entry of entriesOf(doc, () => true)) {
    const setting =
      SETTINGS.find((name) => name === entry.key) ?? SETTINGS.find((name) => distance(name, entry.key) <= 2);
    if (!setting || (setting === "enabled" && !/auto[- ]?core/i.test(entry.section))) continue;
    const value = entry.value.replace(/ ?#.*/, "").toLowerCase();
    const earlier = places.get(setting);
    const read =
      setting === "enabled" ? { true: true, false: false }[value] : /^\d{1,9}$/.test(value) ? Number(value) : undefined;
    if (setting !== entry.key) {
      fault(entry, `${entry.key} is not a setting. Did you mean ${setting}?`);
    } else if (typeof read !== "number" && typeof read !== "boolean") {
      const wanted = setting === "enabled" ? "true or false" : "a whole number";
      fault(entry, `${setting} is "${clipped(value, 40)}". Write ${wanted}, and put any comment after a #.`);
    } else if (earlier && policy[setting] !== read) {
      fault(entry, `${setting} is ${read} here and ${policy[setting]} on line ${earlier.line}. Keep one.`);
    } else {
      Object.assign(policy, { [setting]: read });
      places.set(setting, entry);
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

export function readManifest(source: string): Problem[] {
  if (/^[ \t]{0,8}[-*+][ \t]+[*_]{0,2}version[*_]{0,2}:[*_]{0,2}[ \t]*`?v?\d+\.\d+\.\d+/im.test(source)) return [];
  const message = "This manifest names no version. Restore its line `- **version:** X.Y.Z`, or delete the file.";
  return [{ rule: "version-manifest", line: 1, column: 1, message }];
}
