import type { Masked } from "../../rules/rule.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Comparison } from "../core/host/comparison.ts";
import { type Entry, readBlobs } from "../core/host/git-source.ts";
import type { Repository } from "../core/host/repository.ts";
import { textOf } from "../core/load/files.ts";
import type { Place } from "../core/load/open-layer.ts";
import { readSettings, type SettingsSource } from "../core/load/settings.ts";
import type { Diagnosis } from "../core/model/finding.ts";
import { isMemoryPath, SCAN_IGNORE } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import type { Sensitive } from "../core/model/sensitive.ts";
import { type FileSource, normalized } from "../core/model/source.ts";
import { indexText, type Text } from "../core/parse/text.ts";
import { alreadyThere } from "./already-there.ts";
import { ruleOf } from "./catalog.ts";

// Values are read here only to be compared. They go into identities that are never shown or stored.

type Credential = Masked & { identity: string };

function valueIdentity(text: Text, { category, line, column, length }: Sensitive): string {
  const start = text.offset(line, column);
  return `${category} ${text.source.slice(start, start + length)}`;
}

/** Copies of the findings in which a masked value is known by that value, whichever file it is in. */
export function byValue(findings: Diagnosis[], source: FileSource, graph: Graph): Diagnosis[] {
  const masked = groupBy(
    findings.filter((finding) => ruleOf(finding).reportsMasked && graph.fileAt(finding.file)),
    ({ file }) => file,
  );
  if (masked.size === 0) return findings;
  const identities = new Map<Diagnosis, string>();
  for (const [path, content] of source.read([...masked.keys()])) {
    const text = textOf(content);
    const lines = indexText(typeof text === "string" ? text : "");
    const places = new Map(graph.fileAt(path)?.sensitive?.map((found) => [`${found.line}:${found.column}`, found]));
    for (const finding of masked.get(path) ?? []) {
      const found = places.get(`${finding.line}:${finding.column}`);
      if (found) identities.set(finding, valueIdentity(lines, found));
    }
  }
  return findings.map((finding) => ({ ...finding, identity: identities.get(finding) ?? finding.identity }));
}

/** Any file may hold a credential, whatever its encoding, so bytes that are not UTF-8 are passed over. */
export async function credentialsIn(file: string, bytes: Uint8Array): Promise<Credential[]> {
  const { findSensitive } = await import("../core/secrets/scan.ts");
  const text = normalized(new TextDecoder().decode(bytes));
  const { found } = await findSensitive(text, { credentialsOnly: true, path: file });
  const lines = indexText(found.length > 0 ? text : "");
  return found.map((credential) => ({ ...credential, file, identity: valueIdentity(lines, credential) }));
}

/** The list holds shell patterns, in which `*` also matches a slash. It never applies to memory. */
export async function ignoredBy(root: string, from?: SettingsSource): Promise<(file: string) => boolean> {
  const parse = (text: string): string[] =>
    text
      .split("\n")
      .map((line) => line.replace(/(?:^|\s)#.*/, "").trim())
      .filter(Boolean);
  const globs = (await readSettings(root, SCAN_IGNORE, parse, from)) ?? [];
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const isMatch = picomatch(
    globs.map((glob) => glob.replace(/\/$/, "/**")),
    { dot: true, bash: true },
  );
  return (file) => !isMemoryPath(file) && isMatch(file);
}

const CONFIGURATION = /\.(?:json|ya?ml|toml|ini|properties)$|(?:^|\/)\.env[^/]*$/i;

/** The credentials that a change adds to configuration files. */
export async function addedConfigSecrets(
  { root, caches }: Place,
  repository: Repository,
  { after, parents }: Comparison,
  changed: string[],
): Promise<Masked[]> {
  const differences = [...(parents[0]?.differences.values() ?? [])];
  const deleted = new Set(differences.flatMap(({ before, after }) => (before && !after ? before.blob : [])));
  // A renamed file adds nothing, even if its old name was not that of a configuration file.
  const isRenamed = (file: string): boolean => deleted.has(parents[0]?.differences.get(file)?.after?.blob ?? "");
  const candidates = changed.filter((file) => CONFIGURATION.test(file));
  if (candidates.length === 0) return [];
  const isIgnored = await ignoredBy(root, { source: after, cache: caches.files });
  const scan = async (entries: [string, Entry | undefined][]): Promise<Credential[]> => {
    const present = entries.filter(([, entry]) => entry);
    const results = [];
    let at = 0;
    for (const content of readBlobs(
      repository,
      present.map(([, entry]) => entry?.blob ?? ""),
    )) {
      const [file = ""] = present[at++] ?? [];
      if (!("fault" in content)) results.push(await credentialsIn(file, content));
    }
    return results.flat();
  };

  const found = await scan(
    candidates
      .filter((file) => !isIgnored(file) && !isRenamed(file))
      .map((file) => [file, parents[0]?.differences.get(file)?.after]),
  );
  const old = new Set<Credential>();
  for (const { differences } of found.length > 0 ? parents : []) {
    const before = await scan(candidates.map((file) => [file, differences.get(file)?.before]));
    for (const credential of alreadyThere(found, before)) old.add(credential);
  }
  return found.filter((credential) => !old.has(credential));
}
