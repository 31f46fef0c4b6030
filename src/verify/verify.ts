import { join, resolve } from "node:path";
import { codeHash } from "../core/host/code-hash.ts";
import { findRoot } from "../core/host/root.ts";
import { openLayer } from "../core/load/open-layer.ts";
import { readConfig } from "../core/load/settings.ts";
import { MemlintError } from "../core/model/errors.ts";
import type { VerifyOptions } from "./command.ts";
import { drive, interrupted } from "./drive.ts";
import { escalationPage } from "./escalation.ts";
import { existingPath } from "./host/paths.ts";
import { findVerifyRoot, globFromRoot } from "./host/root.ts";
import { openRunFolder } from "./host/run-folder.ts";
import { goalOf, itemResult, obstacleOf, selectItems } from "./items.ts";
import { maskFor } from "./mask.ts";
import { attemptsOf, type Run, winnerOf } from "./model.ts";
import { type VerifySettings, verifySettings } from "./options.ts";
import { commandsOf, planRun } from "./plan.ts";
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

  const { root, repository } = findVerifyRoot(given);
  const configured: VerifySettings = (await readConfig(root, undefined, { verify: verifySettings })).verify ?? {};
  const needsGoal = (flags.fixHook ?? configured.fixHook) !== undefined && findRoot(root) !== undefined;
  const graph = byId || needsGoal ? (await openLayer({ root: given })).graph : undefined;
  const items = graph && byId ? selectItems(graph, ids) : [];
  const goal = graph ? goalOf(graph, ids, items) : "";

  const acceptance = items.filter(({ obstacle }) => !obstacle).map(({ steps }) => steps);
  const plan = { ...planRun(flags, configured, acceptance), obstacle: obstacleOf(items) };
  plan.mount = plan.mount.map((path) => resolve(path));
  for (const key of ["protect", "allow"] as const) plan[key] = plan[key].map((glob) => globFromRoot(glob, root));
  const mask = await maskFor(commandsOf(plan), process.env);

  const folder = openRunFolder(repository.gitDir, out === undefined ? undefined : resolve(out));
  const save = (run: Run, recorded: string | null = null): VerifyResult => {
    const { verdict, reason, base, candidates } = mask.data(run);
    const result: VerifyResult = {
      version: 1,
      verdict,
      reason,
      attempts: attemptsOf(run),
      patch: winnerOf(run) ? join(folder.path, "candidate.patch") : null,
      runDir: folder.path,
      repository: repository.top,
      items: mask.data(items.map((item) => itemResult(item, plan, run.base))),
      recorded,
      base,
      candidates,
    };
    folder.writeJson("run.json", result);
    return result;
  };

  try {
    // What stays if this process is killed outright.
    save({ ...interrupted, base: [], candidates: [] });
    // Taken before the run, so that an edit made while it lasts is not vouched for.
    const code = record ? codeHash(repository) : undefined;
    const run = await drive(repository, { plan, goal, folder, mask, onProgress }, signal);
    const result = save(run);
    if (run.verdict !== "passed") folder.write("escalation.md", escalationPage(result));
    if (plan.envelope ?? [root, repository.top].some((each) => existingPath(join(each, "ECL_VERSION")))) {
      (await import("./hand-off.ts")).writeHandOff(result, folder);
    }
    if (code === undefined || run.verdict === "interrupted") return result;
    const { recordResults } = await import("./record.ts");
    return save(
      run,
      await recordResults(
        root,
        items.map((item) => itemResult(item, plan, run.base)),
        code,
      ),
    );
  } finally {
    await folder.close();
  }
}
