import { join, posix } from "node:path";
import { MemlintError, messageOf } from "../core/model/errors.ts";
import type { Workspace } from "./plan.ts";

/** The nearest folder, from the layer upward, whose `package.json` depends on memlint. */
export function dependentFolder({ top, folder, read }: Workspace): string | undefined {
  return upward(folder).find((path) =>
    dependsOnMemlint(posix.join(path, "package.json"), read(join(top, path, "package.json"))),
  );
}

/** A folder and those above it, up to the git root, which is "". */
export function upward(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...upward(folder.replace(/\/?[^/]+$/, ""))];
}

function dependsOnMemlint(name: string, manifest = "{}"): boolean {
  try {
    const { dependencies, devDependencies, optionalDependencies } = JSON.parse(manifest.replace(/^\uFEFF/, ""));
    return "memlint" in { ...dependencies, ...devDependencies, ...optionalDependencies };
  } catch (error) {
    throw new MemlintError(`Cannot read ${name}: ${messageOf(error)}`);
  }
}
