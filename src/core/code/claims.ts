import type { Config } from "../config/config.ts";
import type { Guard } from "../graph/guards.ts";
import type { Caches } from "../load/files.ts";
import type { Answer, Query } from "../model/code.ts";
import type { CodeClaim } from "../model/fact.ts";
import type { Outside } from "../model/outside.ts";
import type { FileSource } from "../model/source.ts";
import { digestOf } from "../model/words.ts";
import { holdsRequired } from "./required-text.ts";
import { searchCode } from "./search.ts";
import { tagQuery, tagsIn } from "./serves-tags.ts";

/** What the code says to each claim, and the tags in it, from one search. */
export async function checkCode(
  source: FileSource,
  caches: Caches,
  guards: Guard[],
  { code = [] }: Config,
): Promise<Pick<Outside, "claims" | "tags" | "idleCodeGlobs">> {
  const queries = new Map(guards.filter(({ claim }) => !faultOf(claim)).map(({ claim }) => [claim, queryOf(claim)]));
  const tags = tagQuery(code);
  const answers = await searchCode(source, caches.files.beside("claims"), [...queries.values(), tags]);

  const answerTo = ({ fact, claim }: Guard): Answer => {
    const query = queries.get(claim);
    const answer = query && answers.get(query);
    if (!answer) return { matches: [], idleGlobs: [], isEmpty: false, unread: [], fault: faultOf(claim) };
    // A claim holds its own pattern.
    return { ...answer, matches: answer.matches.filter(({ file }) => file !== fact.file) };
  };
  return {
    claims: new Map(guards.map((guard) => [guard.claim, answerTo(guard)])),
    tags: tagsIn(answers.get(tags)),
    idleCodeGlobs: await Promise.all((answers.get(tags)?.idleGlobs ?? []).map(masked)),
  };
}

async function masked(text: string): Promise<string> {
  return (await (await import("../secrets/scan.ts")).findSensitive(text)).masked;
}

function faultOf({ pattern, globs }: CodeClaim): string | undefined {
  if (pattern.includes("••"))
    return "it holds a secret or personal data, which is masked. Match it with an expression.";
  if (globs.some((glob) => /(?:^|\/)\.\.(?:\/|$)/.test(glob))) return "its glob leaves the root.";
  return globs.every((glob) => /^!(?!\()/.test(glob)) ? "its globs only take files away. Put `**` first." : undefined;
}

/** A new file breaks a `forbid:` once it is added to git, but it meets a `require:` at once. */
function queryOf({ kind, pattern, regex, globs }: CodeClaim): Query {
  const wanted = { kind: regex ? "expression" : "text", patterns: [pattern], globs } as const;
  if (kind === "forbid") return { ...wanted, read: digestOf };
  const read = (line: string): true | undefined => regex || holdsRequired(line, pattern) || undefined;
  return { ...wanted, untracked: true, once: true, read };
}
