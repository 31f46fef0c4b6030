import { onCurrentCode } from "../core/code/current.ts";
import type { Repository } from "../core/host/repository.ts";
import type { WriteOptions } from "../core/load/options.ts";
import { refusal } from "../core/model/errors.ts";
import { type Fact, isClosed, isOpenThread, nameOf } from "../core/model/fact.ts";
import { listed } from "../core/model/words.ts";
import { workOn } from "../trace/view.ts";
import type { Closing } from "./commands/close.ts";
import type { Draft } from "./draft.ts";
import { editLayer, refuseSecrets } from "./edit.ts";
import { refuseGate } from "./gates.ts";
import { annotate } from "./place.ts";
import { asProse } from "./prose.ts";
import type { EditResult } from "./result.ts";
import { replaceAt, type Splice } from "./splice.ts";

/** Ticks a thread. */
export async function close(request: Closing & WriteOptions): Promise<EditResult & { id: string }> {
  await refuseSecrets(request.note);
  return editLayer(request, "adds", async ({ draft, layer, date }) => {
    refuseGate(draft.fact(request.id), request);
    return { id: await closeThread(draft, request, date, layer.repository) };
  });
}

async function closeThread(
  draft: Draft,
  { id, note, dropped, force }: Closing,
  date: string,
  repository: Repository | undefined,
): Promise<string> {
  const thread = draft.fact(id);
  const { box, file } = thread;
  if (!box) throw refusal(`${id} is not a thread. If it is no longer true, run \`memlint supersede ${id}\`.`);
  if (thread.place !== "live") throw refusal(`${id} is not live: it is in ${file}.`);
  const drops = dropped && thread.kind === "gap" && !thread.dropped;
  if (isClosed(thread) && !drops) return thread.id;
  if (thread.kind === "gap" && !dropped && !force && !thread.dropped) requireDelivered(draft, thread, repository);

  const remark = note?.trim() ? `: ${asProse(note)}` : ".";
  await draft.apply([
    replaceAt(file, { line: box.line, column: box.column + 1 }, box.mark.length, "x"),
    ...(drops ? droppedTag(draft, thread) : []),
    ...(note?.trim() || (dropped && !drops)
      ? [annotate(draft, thread, `${dropped ? "Dropped" : "Closed"} ${date}${remark}`)]
      : []),
  ]);
  return thread.id;
}

function requireDelivered({ graph }: Draft, gap: Fact, repository: Repository | undefined): void {
  const otherwise = "--dropped gives the gap up, and --force closes it as it is.";
  const open = workOn(graph, gap).threads.filter(isOpenThread);
  if (open.length > 0)
    throw refusal(`Open work still serves ${gap.id}: ${listed(open.map(nameOf))}. Close that first. ${otherwise}`);
  const verification = graph.verificationOf(gap);
  if (verification === "unverified" || verification === "failed") {
    throw refusal(
      `No log records a pass of ${gap.id}'s current verify: command. Run \`memlint verify ${gap.id} --record\`. ${otherwise}`,
    );
  }
  if (onCurrentCode({ graph, repository }).verificationOf(gap) === "unverified") {
    throw refusal(
      `The recorded pass of ${gap.id} is not of the code as it is now. Run \`memlint verify ${gap.id} --record\`. ${otherwise}`,
    );
  }
}

function droppedTag(draft: Draft, { id, file, line, endLine }: Fact): Splice[] {
  const lines = draft.lines(file).slice(line - 1, endLine);
  const at = lines.findIndex((text) => /blueprint/i.test(text));
  const column = (lines[at]?.search(/blueprint/i) ?? 0) + "blueprint".length + 1;
  draft.reworded.add(id);
  return [replaceAt(file, { line: line + at, column }, 0, " — DROPPED")];
}
