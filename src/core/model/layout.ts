import { LAYER_HOMES, type Role, roleFinder } from "./roles.ts";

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

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export type { Role };

/** What a path is to the layer, if anything. A source also knows the roles of its notes and records. */
export const roleOf = roleFinder(LAYER_HOMES);

export const SETTINGS = [CONFIG, BASELINE, SCAN_IGNORE];

export function isMemoryPath(path: string): boolean {
  return path.startsWith("memory/");
}

/** A file of the layer that a lint reads, or one of memlint's settings. */
export function isSourcePath(path: string): boolean {
  return roleOf(path) !== undefined || SETTINGS.includes(path);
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
