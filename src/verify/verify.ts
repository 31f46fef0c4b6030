import { join, resolve } from "node:path";
import { openLayer } from "../core/load/open-layer.ts";
import { readConfig } from "../core/load/settings.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { VerifyOptions } from "./command.ts";
import { drive, interrupted } from "./drive.ts";
import { escalationPage } from "./escalation.ts";
import { writeHandOff } from "./hand-off.ts";
import { real } from "./host/paths.ts";
import { findProject } from "./host/root.ts";
import { openRunFolder } from "./host/run-folder.ts";
import { resultOf, selectItems } from "./items.ts";
import { attemptsOf, type Run, winnerOf } from "./model.ts";
import { verifySettings } from "./options.ts";
import { planRun } from "./plan.ts";
import type { VerifyResult } from "./result.ts";

/**
 * Runs checks on a copy of the working tree and, given a fix hook, a bounded repair loop around them.
 * It rejects with a `MemlintError` for options that make no sense, or a log that cannot be written.
 * Every other ending is a verdict.
 */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  const {
    root: given,
    ids = [],
    all,
    record,
    out,
    signal = new AbortController().signal,
    onProgress,
    ...flags
  } = options;
  if (process.platform === "win32") throw new MemlintError("verify needs a POSIX shell. On Windows, run it in WSL.");
  if (all && ids.length > 0) throw new MemlintError("Give ids or --all, not both.");
  const byId = all || ids.length > 0;
  if (record && !byId) throw new MemlintError("--record writes the results of items. Give an id, or --all.");

  const { root, repository } = findProject(given);
  const { items, goal } = byId ? selectItems((await openLayer({ root: given })).graph, ids) : { items: [], goal: "" };
  const commands = items.map(({ command }) => command);
  const plan = planRun(flags, (await readConfig(root, undefined, { verify: verifySettings })).verify, commands);
  plan.mount = plan.mount.map((path) => resolve(path));
  const folder = openRunFolder(repository.gitDir, out === undefined ? undefined : resolve(out));
  const save = (run: Run, recorded: string | null = null): VerifyResult => {
    const result: VerifyResult = {
      version: 1,
      verdict: run.verdict,
      reason: run.reason,
      attempts: attemptsOf(run),
      patch: winnerOf(run) ? join(folder.path, "candidate.patch") : null,
      runDir: folder.path,
      repository: repository.top,
      items: items.map((item) => resultOf(item, plan, run.base)),
      recorded,
      base: run.base,
      candidates: run.candidates,
    };
    folder.writeJson("run.json", result);
    return result;
  };

  // What stays if this process is killed outright.
  save({ ...interrupted, base: [], candidates: [] });
  const run = await drive(repository, { plan, goal, folder, onProgress }, signal);
  if (run.verdict !== "passed") folder.write("escalation.md", escalationPage(run));
  if (plan.envelope ?? [root, repository.top].some((each) => real(join(each, "ECL_VERSION")))) {
    await writeHandOff(run, folder);
  }
  const result = save(run);
  if (!record || run.verdict === "interrupted") return result;
  const { recordResults } = await import("./record.ts");
  return save(run, await recordResults(root, result.items));
}
