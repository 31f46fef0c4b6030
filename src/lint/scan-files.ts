import { posix, resolve } from "node:path";
import secretMaterial from "../../rules/format/secret-material.ts";
import type { Masked } from "../../rules/rule.ts";
import { buildGraph } from "../core/graph/graph.ts";
import { readDisk } from "../core/host/disk-source.ts";
import { findRoot, pathWithin, realPath } from "../core/host/root.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { assemble } from "../core/model/layer.ts";
import { NOTHING_OUTSIDE } from "../core/model/outside.ts";
import { credentialsIn, ignoredBy } from "./credentials.ts";
import { runRules } from "./engine.ts";

/** Looks only for credentials, in any files. It needs no layer, and then names files from the current folder. */
export async function scanFiles(
  paths: string[],
  given: string | undefined,
): Promise<{ root: string; findings: Diagnosis[] }> {
  const root = findRoot(given) ?? realPath(given ?? ".");
  const isIgnored = await ignoredBy(root);
  const credentials: Masked[] = [];
  for (const path of new Set(paths)) {
    const file =
      pathWithin(root, resolve(path)) ??
      pathWithin(root, realPath(path)) ??
      posix.normalize(path.replaceAll("\\", "/"));
    const content = readDisk(".", path) ?? { fault: "there is no such file." };
    if ("fault" in content) throw new MemlintError(`Cannot scan ${path}: ${content.fault}`);
    if (/^(?:\xff\xfe|\xfe\xff)/.test(Buffer.from(content.subarray(0, 2)).toString("latin1"))) {
      throw new MemlintError(`Cannot scan ${path}: it is UTF-16. Save it as UTF-8.`);
    }
    if (!isIgnored(file)) for (const found of await credentialsIn(file, content)) credentials.push(found);
  }
  const context = { graph: buildGraph(assemble([])), outside: NOTHING_OUTSIDE, credentials };
  return { root, findings: runRules(context, {}, [secretMaterial]) };
}
