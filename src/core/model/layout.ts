export const CONTINUITY = "memory/continuity.md";
export const VISION = "memory/vision.md";
export const THREADS = "memory/open-threads";
export const SESSIONS = "memory/sessions";
export const ARCHIVE = "memory/archive";
export const INDEX = "memory/archive/INDEX.md";
export const SMOKE_TEST = "memory/smoke-test.md";
export const CONFIG = ".memlint.json";
export const BASELINE = ".memlint-baseline.json";
export const SCAN_IGNORE = ".agent/secret-scan-ignore";

/** The folders beside `memory/` that can hold files of the layer. */
export const SIDE_FOLDERS = ["docs", "docs/arch-decisions", ".agent"];

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** A `note` may define ids. `prose` is only checked for secrets and conflicts. */
export type Role =
  | "continuity"
  | "thread"
  | "vision"
  | "policy"
  | "log"
  | "archive"
  | "index"
  | "note"
  | "prose"
  | "records"
  | "design"
  | "manifest";

/** A name that starts with a dot is an editor's lock or a macOS resource fork, and has no role. */
const ROLES: [RegExp, Role][] = [
  [/^memory\/sessions\/(?!(?:index|readme)\.md$)[^/.][^/]*\.md$/i, "log"],
  [/^memory\/continuity\.md$/, "continuity"],
  [/^memory\/vision\.md$/i, "vision"],
  [/^memory\/decay-policy\.md$/i, "policy"],
  [/^memory\/open-threads\/(?!(?:index|readme)\.md$)[^/.][^/]*\.md$/i, "thread"],
  [/^memory\/archive\/index\.md$/i, "index"],
  [/^memory\/archive\/(?!readme\.md$)[^/.][^/]*\.md$/i, "archive"],
  [/^memory\/[^/.][^/]*\.md$/i, "note"],
  [/^memory(?:\/[^/.][^/]*)+\.md$/i, "prose"],
  [/^docs\/arch-decisions\/(?:ADR|RFC)\.md$/i, "records"],
  [/^docs\/DESIGN-[^/]*\.md$/, "design"],
  [/^\.agent\/version\.md$/, "manifest"],
];

/** What a path is to the layer, if anything. */
export function roleOf(path: string): Role | undefined {
  for (const [pattern, role] of ROLES) if (pattern.test(path)) return role;
  return undefined;
}

export function isMemoryPath(path: string): boolean {
  return path.startsWith("memory/");
}

/** A file that a lint reads: one with a role, or one of memlint's settings. */
export function isSourcePath(path: string): boolean {
  return roleOf(path) !== undefined || path === CONFIG || path === BASELINE || path === SCAN_IGNORE;
}

/** Anything that belongs to the layer or to memlint's settings, rather than to the project's work. */
export function isLayerPath(path: string): boolean {
  return isMemoryPath(path) || isSourcePath(path);
}

export function threadPath(id: string): string {
  return `${THREADS}/thread-${id}.md`;
}

export function logPath(name: string): string {
  return `${SESSIONS}/${name}.md`;
}

export function nameOfLog(path: string): string {
  return path.slice(SESSIONS.length + 1, -".md".length);
}
