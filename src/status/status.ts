import { onCurrentCode } from "../core/code/current.ts";
import { isReviewDue } from "../core/graph/due.ts";
import type { Graph } from "../core/graph/graph.ts";
import { workInHand } from "../core/graph/in-hand.ts";
import { bubblewrapRefusal } from "../core/host/bubblewrap.ts";
import { whyOutsideGit } from "../core/host/linked-folders.ts";
import { findRepository } from "../core/host/repository.ts";
import { findRoot, isNoMemory, realPath } from "../core/host/root.ts";
import { programPath } from "../core/host/search-path.ts";
import { openMemory } from "../core/load/open-layer.ts";
import type { LayerOptions } from "../core/load/options.ts";
import { MemlintError } from "../core/model/errors.ts";
import { isOpenGate } from "../core/model/fact.ts";
import { VISION } from "../core/model/layout.ts";
import { plural } from "../core/model/words.ts";
import { installedGuards } from "../init/host/guards.ts";
import { inspect } from "../lint/lint.ts";
import { factNode, gapProgress } from "../trace/view.ts";
import type { Check, StatusResult } from "./model.ts";
import { nextStep } from "./next-step.ts";

/** Health, where the work stands, and the one next step. It reports what is wrong rather than throw. */
export async function status(options: LayerOptions = {}): Promise<StatusResult> {
  const layerRoot = findRoot(options.root);
  const root = layerRoot ?? realPath(options.root ?? findRepository(realPath("."))?.top ?? ".");
  const machine = machineChecks(root);
  const stopped = (check: Check, next: StatusResult["next"]): StatusResult =>
    resultOf([...machine, check], { gaps: [], delivered: 0, inHand: [], gates: [], lastLog: null, next });
  if (!layerRoot && !(await hasNotes({ ...options, root }))) {
    const next = { action: "init", command: "memlint init", reason: "There is no memory layer here." } as const;
    return stopped({ name: "layer", status: "fail", detail: "no memory/continuity.md" }, next);
  }

  try {
    const { layer, findings } = await inspect({ ...options, root });
    const graph = onCurrentCode(layer);
    const errors = findings.filter(({ severity }) => severity === "error");
    const warnings = findings.filter(({ severity }) => severity === "warning");
    const { hook, ci } = installedGuards(root);
    const tally: Check = {
      name: "errors",
      status: errors.length > 0 ? "fail" : "ok",
      detail: `${plural(errors.length, "error")}, ${plural(warnings.length, "warning")}`,
    };
    if (!layerRoot) {
      const checks: Check[] = [
        ...machine,
        {
          name: "layer",
          status: "info",
          detail: `none, so only notes and records are checked (${plural(graph.layer.files.length, "file")})`,
        },
        guardCheck("hook", hook, undefined, "`memlint init --no-layer`"),
        guardCheck("ci", ci, undefined, "`memlint init --no-layer --ci github` or `gitlab`"),
        tally,
      ];
      const next = nextForNotes(errors.length + warnings.length, hook);
      return resultOf(checks, { gaps: [], delivered: 0, inHand: [], gates: [], lastLog: null, next });
    }
    const unseen = layer.repository && (hook || ci) ? whyOutsideGit(layer.repository) : undefined;
    const progress = gapProgress(graph);
    const gaps = progress.filter(({ state }) => state === "open");
    const last = graph.layer.logs.findLast(({ review }) => !review);
    const checks: Check[] = [
      ...machine,
      guardCheck("hook", hook, unseen, "`memlint init --hook`"),
      guardCheck("ci", ci, unseen, "`memlint init --ci github` or `gitlab`"),
      visionCheck(graph),
      tally,
      reviewCheck(graph),
    ];
    return resultOf(checks, {
      gaps,
      delivered: progress.length - gaps.length,
      inHand: workInHand(graph).map((thread) => factNode(graph, thread)),
      gates: graph.present.filter(isOpenGate).map((gate) => factNode(graph, gate)),
      lastLog: last ? { name: last.name, file: last.file, summary: last.summary } : null,
      next: nextStep(graph, errors, gaps),
    });
  } catch (error) {
    if (!(error instanceof MemlintError)) throw error;
    return stopped(
      { name: "errors", status: "fail", detail: error.message },
      { action: "fix-errors", command: "memlint lint", reason: error.message },
    );
  }
}

/** Any fault but their absence is for the lint to report. */
async function hasNotes(options: LayerOptions): Promise<boolean> {
  return openMemory(options).then(
    () => true,
    (error) => !isNoMemory(error),
  );
}

function nextForNotes(findings: number, hasHook: boolean): StatusResult["next"] {
  if (findings > 0)
    return { action: "fix-errors", command: "memlint lint", reason: `The notes have ${plural(findings, "finding")}.` };
  return hasHook
    ? {
        action: "init",
        command: "memlint init",
        reason: "Nothing needs doing. A layer would add decisions, decay and a trace to the Vision.",
      }
    : {
        action: "init",
        command: "memlint init --no-layer",
        reason: "A hook would catch the next stale reference as it happens.",
      };
}

function resultOf(checks: Check[], work: Omit<StatusResult, "version" | "health" | "checks">): StatusResult {
  const has = (status: Check["status"]): boolean => checks.some((check) => check.status === status);
  const next = /^memlint (?:verify|init)\b/.test(work.next.command)
    ? { ...work.next, needsShell: true as const }
    : work.next;
  return { version: 1, health: has("fail") ? "critical" : has("warn") ? "degraded" : "healthy", checks, ...work, next };
}

function machineChecks(folder: string): Check[] {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const isSupported = major > 20 || (major === 20 && minor >= 19);
  const gitFault = !programPath(process.platform === "win32" ? "git.exe" : "git")
    ? "not on the PATH"
    : findRepository(folder)
      ? undefined
      : "not a repository: `git init`";
  const bwrap = programPath("bwrap");
  const sandboxFault = bwrap ? bubblewrapRefusal(bwrap) : "no bwrap, which only `verify --via bwrap` needs";
  return [
    {
      name: "node",
      status: isSupported ? "ok" : "warn",
      detail: process.versions.node + (isSupported ? "" : ": memlint needs 20.19 or newer"),
    },
    { name: "git", status: gitFault ? "warn" : "ok", detail: gitFault ?? "in a repository" },
    {
      name: "sandbox",
      status: sandboxFault ? "info" : "ok",
      detail: sandboxFault ?? "bwrap is installed",
    },
  ];
}

/** `unseen` is why git does not have the layer, if it does not. */
function guardCheck(name: "hook" | "ci", isInstalled: boolean, unseen: string | undefined, cure: string): Check {
  if (!isInstalled) return { name, status: "warn", detail: `none: ${cure}` };
  if (unseen) return { name, status: "warn", detail: `installed, but cannot check memory/, since ${unseen}` };
  return { name, status: "ok", detail: "installed" };
}

function visionCheck({ vision, fileAt }: Graph): Check {
  if (!vision && fileAt(VISION)) return { name: "vision", status: "warn", detail: "vision.md has no current footer" };
  if (!vision) return { name: "vision", status: "info", detail: "none, so no trace is demanded" };
  return {
    name: "vision",
    status: vision.draft ? "warn" : "ok",
    detail: vision.id + (vision.draft ? " is a draft" : ""),
  };
}

function reviewCheck(graph: Graph): Check {
  const detail = `${plural(graph.logsSince("last_review").length, "log")} since the last, due at ${graph.policy.review_every}`;
  return { name: "review", status: isReviewDue(graph) ? "warn" : "ok", detail };
}
