import { comparableWords } from "../core/graph/change.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { MemlintError, refusal } from "../core/model/errors.ts";
import { type Claim, type Fact, isClosed, isOpenGate, isSuperseded } from "../core/model/fact.ts";
import { where } from "../core/model/position.ts";
import { readClaim } from "../core/parse/claims.ts";
import { sourceOf } from "../core/parse/document.ts";
import type { Block } from "../core/parse/remark.ts";
import type { FactEdit } from "./commands/edit.ts";
import type { Draft } from "./draft.ts";
import { editLayer, refuseSecrets } from "./edit.ts";
import { blocksOf, type FactBlocks } from "./fact-blocks.ts";
import { type FactText, readFactText, subjectOf, type WrittenClaim, writtenClaim } from "./fact-text.ts";
import { refuseGate } from "./gates.ts";
import { annotate } from "./place.ts";
import { restoreFacts } from "./restore.ts";
import type { EditResult } from "./result.ts";
import { relinkEdits, requireTarget, requireUpward, servesClause, writtenLinks } from "./serves-links.ts";
import { replaceAt, type Splice } from "./splice.ts";

/** Changes a fact in place. Its id and its footer stay. */
export async function editFact(request: FactEdit & WriteOptions): Promise<EditResult & { id: string }> {
  const { text, serves, claims = [], dropClaims = [], verify, reopen } = request;
  await refuseSecrets(text, verify, ...claims, ...dropClaims, ...(serves ?? []));
  const wanted = readFactText(request);
  const dropped = dropClaims.map(writtenClaim);
  if (text !== undefined && wanted.lead === "") throw refusal("The text is empty.");
  const rewrites = text !== undefined || serves !== undefined || wanted.claims.length + dropped.length > 0;
  if (!rewrites && !reopen) throw new MemlintError("Say what to change: --text, --serves, --claim or --reopen.");

  return editLayer(request, reopen ? "moves" : "adds", async ({ draft, date }) => {
    const old = draft.fact(request.id);
    const { id } = old;
    requireEditable(draft, old, reopen);
    if (rewrites) refuseGate(old, request);
    draft.reworded.add(id);
    if (reopen) await reopenThread(draft, id, date);
    const before = draft.fact(id);
    if (text !== undefined) await reword(draft, id, wanted);
    doubtRewording(draft, before);
    if (serves !== undefined) await relink(draft, id, serves);
    await changeClaims(draft, id, wanted.claims, dropped);
    if (draft.fact(id).kind !== before.kind || (isOpenGate(before) && !draft.fact(id).gate))
      throw refusal(`That text would make ${id} another kind of item. Keep its opening words, or supersede it.`);
    return { id };
  });
}

/** Only a person can tell whether an invariant's new words ask as much as its old ones. */
function doubtRewording(draft: Draft, old: Fact): void {
  const wordsOf = (fact: Fact): string => comparableWords(draft.graph, fact).join(" ").toLowerCase();
  if (old.kind !== "invariant" || wordsOf(old) === wordsOf(draft.fact(old.id))) return;
  draft.doubted.push({ fact: old, what: `The invariant ${old.id} said "${old.title}", and was reworded.` });
}

function requireEditable({ graph }: Draft, fact: Fact, reopen: boolean | undefined): void {
  const { id, file } = fact;
  const heir = graph.heirOf(fact);
  if (isSuperseded(fact)) throw refusal(`${id} is superseded.${heir ? ` Edit ${heir.id} instead.` : ""}`);
  if (fact.place === "beside") throw refusal(`${id} is a document of its own. Edit ${file}.`);
  if (reopen && !fact.box) throw refusal(`${id} is not a thread, so it cannot be reopened.`);
  if (fact.place === "archive" && !reopen)
    throw refusal(`${id} is archived. Run \`memlint archive ${id} --restore\` first.`);
}

function requireBlocks(draft: Draft, fact: Fact): FactBlocks {
  const blocks = blocksOf(draft, fact);
  if (blocks) return blocks;
  throw refusal(`${fact.id} is not a list item or a paragraph of its own. Edit it by hand, at ${where(fact)}.`);
}

async function reopenThread(draft: Draft, id: string, date: string): Promise<void> {
  if (draft.fact(id).place === "archive") await restoreFacts(draft, [id]);
  const thread = draft.fact(id);
  const { box, file } = thread;
  if (!box || !(isClosed(thread) || thread.dropped)) return;
  const dropped = thread.dropped && /\s*[—–:;,/+-]+\s*dropped\b[^()]*/i.exec(draft.lines(file)[box.line - 1] ?? "");
  await draft.apply([
    replaceAt(file, { line: box.line, column: box.column + 1 }, box.mark.length, " "),
    ...(dropped ? [replaceAt(file, { line: box.line, column: dropped.index + 1 }, dropped[0].length, "")] : []),
  ]);
  if (draft.fact(id).dropped) throw refusal(`Remove the word DROPPED from ${id} by hand, at ${where(thread)}.`);
  // The note of how it ended would otherwise be the last word.
  if (/^\s*- (?:Closed|Dropped) \d{4}-/m.test(thread.text))
    await draft.apply([annotate(draft, draft.fact(id), `Reopened ${date}.`)]);
}

/** The tags that decide what kind of item a thread is. */
const KIND_TAG = /\((?:[^()]*[/+,] ?)?[*_]*(?:blueprint|design|human[ -]gate|vision-bootstrap)\b[^()]*\)/gi;

async function reword(draft: Draft, id: string, { lead: words, details }: FactText): Promise<void> {
  const old = draft.fact(id);
  const links = writtenLinks(draft, old).map((target) => target.id);
  const blocks = requireBlocks(draft, old);
  const { lead, start, prose, bullets, replace } = blocks;
  const opening = (old.box && /^(?:[\s*_]*\([^()]*\))+/.exec(old.text)?.[0]) || "";
  const tags = (opening.match(KIND_TAG) ?? []).filter((tag) => !words.toLowerCase().includes(tag.toLowerCase()));
  const records = (old.records ?? [])
    .filter((record) => record.line <= lead.endLine && !words.includes(record.id))
    .map((record) => `(${record.id})`);
  const replaced = details.length > 0 ? bullets.filter((bullet) => !holdsClaim(old, bullet)) : [];
  await draft.apply(
    replace(lead, [...tags, words, ...records].join(" "), start).concat(
      [...prose, ...replaced].flatMap((block) => replace(block, "")),
    ),
  );
  await addBullets(draft, id, details);

  // Links stay, unless the new words make some of their own.
  const now = writtenLinks(draft, draft.fact(id));
  const hasOwn = now.some(({ line }) => line === lead.line);
  const lost = links.filter((link) => !now.some((target) => target.id === link));
  if (!hasOwn) await appendLinks(draft, id, lost);
}

function holdsClaim({ claims = [] }: Fact, { line, endLine }: Block): boolean {
  return claims.some((claim) => claim.line >= line && claim.line <= endLine);
}

async function relink(draft: Draft, id: string, serves: string[]): Promise<void> {
  const fact = draft.fact(id);
  const ids = [...new Set(serves.map((target) => requireTarget(draft, target).id))];
  const written = (): string => String(writtenLinks(draft, draft.fact(id)).map((target) => target.id));
  if (written() === String(ids)) return;
  if (written() === "") await appendLinks(draft, id, ids);
  else await draft.apply(relinkEdits(draft, fact, requireBlocks(draft, fact), ids));
  if (written() !== String(ids))
    throw refusal(`The links of ${id} have a form that only a person can change, at ${where(fact)}.`);
  requireUpward(draft, draft.fact(id), ids, id);
}

async function appendLinks(draft: Draft, id: string, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const fact = draft.fact(id);
  const { doc, lead, wordsEnd } = requireBlocks(draft, fact);
  await draft.apply([replaceAt(fact.file, doc.point(wordsEnd(lead)), 0, servesClause(ids))]);
}

async function changeClaims(draft: Draft, id: string, added: WrittenClaim[], dropped: WrittenClaim[]): Promise<void> {
  if (added.length + dropped.length === 0) return;
  const fact = draft.fact(id);
  const { doc, replace } = requireBlocks(draft, fact);
  // The graph's claims are masked, so they are read again from the text.
  const present = doc.leaves
    .filter(({ block }) => fact.claims?.some(({ line, column }) => line === block.line && column === block.column))
    .flatMap(({ block, parents }) => {
      const claim = readClaim(sourceOf(doc, block), block);
      const bullet = parents.at(-1);
      return claim && bullet ? [{ claim, block, bullet }] : [];
    });
  const about = ({ claim }: { claim: Claim }): string => subjectOf(claim);
  for (const gone of dropped) {
    if (!present.some((old) => about(old) === about(gone)))
      throw refusal(`${id} makes no claim like "${gone.source}".`);
  }
  const waiting = [...added];
  const splices = present.flatMap((old): Splice[] => {
    const at = waiting.findIndex((other) => about(other) === about(old));
    const [heir] = at < 0 ? [] : waiting.splice(at, 1);
    if (heir) return replace(old.block, heir.source);
    return [...added, ...dropped].some((other) => about(other) === about(old)) ? replace(old.bullet, "") : [];
  });
  await draft.apply(splices);
  await addBullets(
    draft,
    id,
    waiting.map(({ source }) => `- ${source}`),
  );
}

/** Below the fact's last sub-bullet, or else below its words. A footer among those words moves down with the new lines. */
async function addBullets(draft: Draft, id: string, lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  const fact = draft.fact(id);
  if (fact.owner !== "item")
    throw refusal(`${id} is not a list item, so it cannot have sub-bullets. Make it one, at ${where(fact)}.`);
  const { doc, lead, bullets, indent, wordsEnd } = requireBlocks(draft, fact);
  const last = bullets.at(-1) ?? lead;
  const at = wordsEnd(last);
  const text = lines.map((line) => `\n${indent}${line}`).join("");
  const gap = /^[ \t]*(?=<!--)/.exec(doc.source.slice(at))?.[0];
  await draft.apply([
    replaceAt(fact.file, doc.point(at), gap?.length ?? 0, gap === undefined ? text : `${text}\n${indent}`),
  ]);
}
