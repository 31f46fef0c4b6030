import { factSource, lastChangeTo } from "../../core/host/merges.ts";
import type { Repository } from "../../core/host/repository.ts";
import { textOf } from "../../core/load/files.ts";
import type { OpenLayer } from "../../core/load/open-layer.ts";
import { refusal } from "../../core/model/errors.ts";
import type { Fact } from "../../core/model/fact.ts";
import { isId } from "../../core/model/id.ts";
import { roleOf } from "../../core/model/layout.ts";
import { groupBy } from "../../core/model/lists.ts";
import { readOne } from "../../core/model/source.ts";
import { factsAt } from "../../lint/lost-facts.ts";
import type { Draft } from "../draft.ts";
import { parseMarkdown } from "../place.ts";
import { reindex } from "../reindex.ts";
import { appendBlock } from "../splice.ts";
import { mergeTexts } from "./file.ts";
import { rewritten } from "./settle.ts";

/** Copies facts from the revisions that have them, into the same file and under the same heading. */
export async function recoverFacts(
  draft: Draft,
  repository: Repository,
  wanted: { fact: Fact; revision: string }[],
): Promise<void> {
  for (const group of groupBy(wanted, ({ fact, revision }) => `${revision} ${fact.file}`).values()) {
    const facts = group.map(({ fact }) => fact);
    const [{ fact, revision }] = group as [(typeof group)[number]];
    const byHand = `Copy ${fact.id} back by hand, from \`git show ${revision}:./${fact.file}\`.`;
    const old = textOf(readOne(factSource(repository, revision), fact.file));
    if (typeof old !== "string") throw refusal(byHand);
    const isGone = roleOf(fact.file) === "thread" && draft.stored(fact.file) === null;
    const ours = draft.lines(fact.file).join("\n");
    // To a merge with this base, the facts are all that the old version added.
    const base = isGone ? "" : without(old, facts, ours);
    const merged = mergeTexts(fact.file, { base, ours, theirs: old });
    await draft.apply([
      merged.conflicts === 0
        ? rewritten(draft, fact.file, merged.text)
        : appendBlock(fact.file, draft.lines(fact.file), `## Recovered\n\n${linesOf(old, facts)}`),
    ]);
    if (facts.some(({ id }) => !draft.graph.get(id))) throw refusal(byHand);
  }
  await reindex(
    draft,
    wanted.flatMap(({ fact }) => (fact.place === "archive" ? fact.id : [])),
  );
}

/** For facts that stood inside a list item which has changed too much to take them back. */
function linesOf(text: string, facts: Fact[]): string {
  const lines = text.split("\n");
  const outermost = facts.filter(
    (fact) => !facts.some(({ line, endLine }) => line < fact.line && fact.line <= endLine),
  );
  const unindented = ({ line, column, endLine }: Fact): string =>
    lines
      .slice(line - 1, endLine)
      .join("\n")
      .replace(new RegExp(`^[ \\t]{0,${column - 1}}`, "gm"), "");
  return [...new Set(outermost.map(unindented))].join("\n\n");
}

/** A text without some of its facts, and without those headings above them that `current` lacks. */
function without(text: string, facts: Fact[], current: string): string {
  const doc = parseMarkdown(text);
  const present = new Set(current.split("\n"));
  const headings = doc.blocks.filter(({ depth }) => depth);
  const lines: (string | undefined)[] = [...doc.lines];
  for (const fact of facts) {
    lines.fill(undefined, fact.line - 1, fact.endLine);
    let level = Infinity;
    for (const { line, endLine, depth = 0 } of headings.toReversed()) {
      if (line >= fact.line || depth >= level) continue;
      level = depth;
      if (!present.has(doc.line(line))) lines.fill(undefined, line - 1, endLine);
    }
  }
  return lines.filter((line) => line !== undefined).join("\n");
}

/** Brings back those of the ids that the layer lacks and git remembers, and says which they were. */
export async function recoverDeleted(
  draft: Draft,
  { repository, caches }: OpenLayer,
  ids: string[],
): Promise<string[]> {
  if (!repository) return [];
  const found: { fact: Fact; revision: string }[] = [];
  for (const id of new Set(ids.filter((id) => isId(id) && !draft.graph.named(id)))) {
    // `-m` also finds a merge that dropped it.
    const commit = lastChangeTo(repository, id, "--full-history", "-m", "HEAD");
    for (const revision of commit ? ["HEAD", `${commit}^1`, `${commit}^2`] : []) {
      const fact = (await factsAt(repository, caches, revision)).get(id);
      if (!fact || fact.place === "beside") continue;
      found.push({ fact, revision });
      break;
    }
  }
  await recoverFacts(draft, repository, found);
  return found.map(({ fact }) => fact.id);
}
