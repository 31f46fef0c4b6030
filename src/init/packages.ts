import { join, posix } from "node:path";
import { MemlintError, messageOf } from "../core/model/errors.ts";
import type { Workspace } from "./plan.ts";

/** Where a `package.json` names memlint. `source` is the entry's value, such as `file:vendor/memlint.tgz`. */
export interface Dependency {
  folder: string;
  section: string;
  source: string;
}

const SECTIONS = ["devDependencies", "dependencies", "optionalDependencies"];

/** The entry for memlint in the nearest `package.json` that has one, from the layer upward. */
export function findDependency({ top, folder: layer, read }: Workspace): Dependency | undefined {
  for (const folder of upward(layer)) {
    const manifest = parsed(posix.join(folder, "package.json"), read(join(top, folder, "package.json")));
    for (const section of SECTIONS) {
      const source = manifest?.[section]?.memlint;
      if (typeof source === "string") return { folder, section, source };
    }
  }
  return undefined;
}

/** A folder and those above it, up to the git root, which is "". */
export function upward(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...upward(folder.replace(/\/?[^/]+$/, ""))];
}

function parsed(name: string, manifest = "{}"): Record<string, { memlint?: unknown } | undefined> | null {
  try {
    return JSON.parse(manifest.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new MemlintError(`Cannot read ${name}: ${messageOf(error)}`);
  }
}
