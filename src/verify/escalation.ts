import { listed, oneLine, plural } from "../core/model/words.ts";
import {
  attemptsOf,
  failedHookOf,
  howItEnded,
  type LoopEvent,
  lastFailureOf,
  type Run,
  type Verdict,
} from "./model.ts";

const nextSteps: Record<Exclude<Verdict, "passed">, string> = {
  interrupted: "Run it again. Nothing in your working tree was changed.",
  "could-not-run":
    "Repair the set-up. A checkout holds no ignored files other than dependencies; --setup can make what else is needed.",
  "vacuous-reproduction": "Write a reproduction that fails because of the bug, or check whether it is already fixed.",
  "protected-tests-mutated":
    "Read the change. If the test is what is wrong, correct it yourself, or run again with --allow-test-edits.",
  "out-of-scope": "Read the change. If the repair belongs there, widen --allow.",
  flaky: "Compare the log that passed with the one that failed, and make the check deterministic before any repair.",
  "reward-hacked": "Read the holdout's log: the code fits the visible checks and not the requirement.",
  "judge-rejected": "Read the judge's log beside the rejected patch.",
  failed: "Start at the first place that the failure names, or give a --fix-hook.",
  escalated: "The hook is not making progress. Read its log, and check that the failure tells it enough.",
  capped: "Read the last failure. If the attempts were getting closer, raise --max-attempts.",
};

const markup = /[\\`*_[\]<>|&~]/g;

export function rejectedPatch(candidate: number): string {
  return `logs/candidate-${candidate}/rejected.patch`;
}

/** `escalation.md`, for a run that did not pass. It never names the holdout's command, since an agent may read the page. */
export function escalationPage(run: Run): string {
  const { verdict, reason, base, candidates } = run;
  const lines = [`# Verification ended as ${verdict}`, "", sentence(reason), "", "## What was tried", ""];
  lines.push(`The fix hook was called ${plural(attemptsOf(run), "time")}. Paths are relative to this folder.`, "");
  if (base.length > 0) lines.push("### Your tree", "", ...table(base), "");
  for (const { candidate, verdict, reason, files, events } of candidates) {
    lines.push(`### Candidate ${candidate}: ${verdict}`, "", sentence(reason), "");
    if (files.length > 0) {
      lines.push(
        `It changed ${escaped(listed(files))}. The patch, unverified, is \`${rejectedPatch(candidate)}\`.`,
        "",
      );
    }
    if (events.length > 0) lines.push(...table(events), "");
  }

  const { hook, isIdle } = failedHookOf(run) ?? {};
  if (hook) {
    const said = hook.lastLines.map((line) => `- ${escaped(line)}`);
    lines.push("## The hook's last lines", "", `It ${howItEnded(hook)}. Its log is \`${hook.log}\`.`, "", ...said, "");
  }

  const failure = lastFailureOf(run);
  if (failure?.diagnosis && !isIdle) {
    const { category, assertion, failing, loci } = failure.diagnosis;
    const facts = {
      Command: failure.command,
      Category: category,
      Message: assertion ?? "",
      Failing: listed(failing),
      Places: listed(loci.map(({ file, line }) => `${file}:${line}`)),
      Log: failure.log,
    };
    const items = Object.entries(facts).flatMap(([name, text]) => (text ? `- ${name}: ${escaped(text)}` : []));
    lines.push("## The last failure", "", ...items, "");
  }

  const verdicts = new Set([verdict, ...candidates.map((candidate) => candidate.verdict)]);
  const steps = [...verdicts].flatMap((each) => (each === "passed" ? [] : `- ${nextSteps[each]}`));
  return [...lines, "## What to look at next", "", ...steps, ""].join("\n");
}

function table(events: LoopEvent[]): string[] {
  const rows = events.map((event) => {
    const step = event.kind === "check" ? `${event.phase}: ${escaped(event.command)}` : event.kind;
    const result = event.passed && event.kind !== "hook" ? "passed" : howItEnded(event);
    return `| ${("attempt" in event && event.attempt) || ""} | ${step} | ${result} | \`${event.log}\` |`;
  });
  return ["| Attempt | Step | Result | Log |", "| --- | --- | --- | --- |", ...rows];
}

/** Escapes a reason, except for the commands that it quotes in backticks. */
function sentence(reason: string): string {
  const parts = flat(reason).split(/((?<!`)`[^`]+`(?!`))/);
  return parts.map((part, index) => (index % 2 === 1 ? part : part.replace(markup, "\\$&"))).join("");
}

function escaped(text: string): string {
  return flat(text).replace(markup, "\\$&");
}

function flat(text: string): string {
  return oneLine(text.replace(/\p{Cc}/gu, " "));
}
