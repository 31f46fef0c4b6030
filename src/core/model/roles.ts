/** What a file is to memlint, which decides how it is read. */
export type Role =
  | "continuity"
  | "thread"
  | "vision"
  | "policy"
  | "log"
  | "archive"
  | "index"
  /** Another top-level file of the layer. It may define ids. */
  | "note"
  /** A note outside the layer, such as `AGENTS.md`. It defines no ids. */
  | "instructions"
  /** Checked only for secrets and conflicts. */
  | "prose"
  /** Many decision records in one file. */
  | "records"
  /** One decision record. */
  | "record"
  | "design"
  | "manifest";

/** Where the files of one role live. */
export interface Home {
  role: Role;
  /** Without one, the file's name is enough. */
  folder?: string;
  /** It must match the whole name. */
  name: RegExp;
  /** Files in subfolders count too. */
  deep?: true;
  /** At any depth in the project, with or without a layer. Other homes are the layer's, and start at its root. */
  anywhere?: true;
}

/** A name that starts with a dot is an editor's lock or a macOS resource fork. */
const MARKDOWN = /[^/.][^/]*\.md/i;
const ENTRY = /(?!(?:index|readme)\.md$)[^/.][^/]*\.md/i;
const NUMBERED = /(?:adr[-_ ]?)?\d[^/]*\.md/i;
/** In a subfolder, by topic or status. A date or a short number there is more likely a meeting or an appendix. */
const SORTED = /(?:adr[-_ ]?\d|0\d\d)[^/]*\.md/i;

/** Where memory lives. The first row that fits a path gives its role. */
export const HOMES: Home[] = [
  { role: "log", folder: "memory/sessions", name: ENTRY },
  { role: "continuity", folder: "memory", name: /continuity\.md/ },
  { role: "vision", folder: "memory", name: /vision\.md/i },
  { role: "policy", folder: "memory", name: /decay-policy\.md/i },
  { role: "thread", folder: "memory/open-threads", name: ENTRY },
  { role: "index", folder: "memory/archive", name: /index\.md/i },
  { role: "archive", folder: "memory/archive", name: ENTRY },
  { role: "note", folder: "memory", name: MARKDOWN },
  { role: "prose", folder: "memory", name: MARKDOWN, deep: true },
  { role: "records", folder: "docs/arch-decisions", name: /(?:ADR|RFC)\.md/i },
  { role: "design", folder: "docs", name: /DESIGN-[^/]*\.md/ },
  { role: "manifest", folder: ".agent", name: /version\.md/ },

  { role: "instructions", anywhere: true, name: /(?:AGENTS|CLAUDE|GEMINI)\.md|\.(?:cursor|cline|windsurf)rules/ },
  { role: "instructions", anywhere: true, folder: ".claude/rules", name: MARKDOWN, deep: true },
  { role: "instructions", anywhere: true, folder: ".cursor/rules", name: /[^/.][^/]*\.mdc?/i, deep: true },
  { role: "instructions", anywhere: true, folder: ".clinerules", name: MARKDOWN, deep: true },
  { role: "instructions", anywhere: true, folder: ".github", name: /copilot-instructions\.md/ },
  { role: "instructions", anywhere: true, folder: ".github/instructions", name: MARKDOWN, deep: true },
  { role: "instructions", anywhere: true, folder: "memory-bank", name: MARKDOWN, deep: true },
  { role: "instructions", anywhere: true, folder: ".serena/memories", name: MARKDOWN, deep: true },
  ...["adr", "adrs", "decisions"].flatMap((folder): Home[] => [
    { role: "record", anywhere: true, folder, name: NUMBERED },
    { role: "record", anywhere: true, folder, name: SORTED, deep: true },
  ]),
];

export const LAYER_HOMES = HOMES.filter(({ anywhere }) => !anywhere);

/** Gives the role of the first of the homes that fits a path. */
export function roleFinder(homes: Home[]): (path: string) => Role | undefined {
  const patterns = homes.map(({ role, folder, name, deep, anywhere }) => {
    const way = folder ? `${folder.replace(/[^\w/]/g, "\\$&")}/${deep ? "(?:[^/.][^/]*/)*" : ""}` : "";
    return {
      role,
      start: folder ? `${folder.toLowerCase()}/` : "",
      anywhere,
      pattern: new RegExp(`${anywhere ? "(?:^|/)" : "^"}${way}(?:${name.source})$`, name.flags),
    };
  });
  return (path) => {
    // Most paths lie in none of the folders, which is quicker to see than to match.
    const lower = path.toLowerCase();
    return patterns.find(
      ({ start, anywhere, pattern }) =>
        (anywhere ? lower.includes(start) : lower.startsWith(start)) && pattern.test(path),
    )?.role;
  };
}

/** The home of the records in a folder that `.adr-dir` names. */
export function recordsIn(folder: string): Home {
  return { role: "record", folder, name: NUMBERED };
}

/** Whether a path that a glob in the configuration matches is a document, and not a picture beside one. */
export function isDocument(path: string, role: Role): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return role === "record"
    ? /^(?!readme\.|index\.|template\.).*\.md$/i.test(name)
    : /^\.?[^.]*$|\.(?:md[cx]?|markdown|txt)$/i.test(name);
}

/** Free text for agents, inside the layer or outside it. */
export function isNote(role: Role | undefined): boolean {
  return role === "note" || role === "instructions";
}
