import type { Config, Sections } from "../config/config.ts";
import { readDisk } from "../host/disk-source.ts";
import { MemlintError } from "../model/errors.ts";
import { BASELINE, CONFIG } from "../model/layout.ts";
import { withoutMasks } from "../model/masks.ts";
import { type FileSource, readOne } from "../model/source.ts";
import { textOf } from "./files.ts";
import type { Cache } from "./host/cache.ts";

/** The state to read a setting from. One that it does not have is read from the disk, where it may be untracked. */
export interface SettingsSource {
  source: FileSource;
  cache: Cache;
}

/** `root` need not hold a layer. With `from`, the result is cached, and so leaves out `verify`, whose commands may hold passwords. */
export async function readConfig(root: string, from?: SettingsSource, sections: Sections = {}): Promise<Config> {
  const parse = async (text: string): Promise<Config> => {
    const config = (await import("../config/schema.ts")).parseConfig(text, sections);
    return from ? { ...config, verify: undefined } : config;
  };
  return (await readSettings(root, CONFIG, parse, from, `${CONFIG} ${Object.keys(sections)}`)) ?? {};
}

export async function readBaseline(root: string, from: SettingsSource, rules: string[]): Promise<string[]> {
  const parse = async (text: string): Promise<string[]> =>
    (await import("../config/schema.ts")).parseBaseline(text, rules);
  // Version 0.1.0 stored identities with their masks.
  return ((await readSettings(root, BASELINE, parse, from)) ?? []).map(withoutMasks);
}

export async function readSettings<Value>(
  root: string,
  path: string,
  parse: (text: string) => Value | Promise<Value>,
  from?: SettingsSource,
  cacheKey = path,
): Promise<Value | undefined> {
  const version = from?.source.files.get(path);
  const cached = version && from?.cache.get<Value>(`settings ${cacheKey}`, version);
  if (cached) return cached[0];
  const content = from?.source.files.has(path) ? readOne(from.source, path) : readDisk(root, path);
  if (!content) return undefined;
  const text = textOf(content);
  if (typeof text !== "string") throw new MemlintError(`Cannot read ${path}: ${text.fault}`);
  const value = await parse(text);
  if (version && !(await holdsSensitive(value))) from?.cache.set(`settings ${cacheKey}`, version, [value, ""]);
  return value;
}

/** Settings cannot be masked and still work, so those with a credential or personal data stay out of the cache. */
async function holdsSensitive(value: unknown): Promise<boolean> {
  const { findSensitive } = await import("../secrets/scan.ts");
  const stringsIn = (part: unknown): string[] =>
    typeof part === "string" ? [part] : Object.values(part ?? {}).flatMap(stringsIn);
  const text = stringsIn(value).join("\n");
  return (await findSensitive(text)).masked !== text;
}
