import { printable } from "../core/model/terminal.ts";
import { oneLine, plural } from "../core/model/words.ts";
import type { GapProgress } from "../trace/model.ts";
import { coverageLines } from "../trace/text.ts";
import type { ReviewResult } from "./model.ts";
import { archiveReason, gapState, REACTIVATION_REASON, SUPERSESSION_REASON, tierReason } from "./wording.ts";

/** Text from memory stays text: no markup, no table cell break, and no mention that would notify someone. */
function text(source: string): string {
  return oneLine(printable(source))
    .replace(/[\\`*_[\]<>|~&#!$]/g, "\\$&")
    .replaceAll("@", "@\u200b");
}

function code(source: string): string {
  return `\`${oneLine(printable(source)).replace(/[`|]/g, "'")}\``;
}

/** Our own messages mark commands with backticks. */
function message(source: string): string {
  return source
    .split(/`([^`]+)`/)
    .map((part, at) => (at % 2 ? code(part) : part.replace(/\S(?:.*\S)?/s, text)))
    .join("");
}

function section(title: string, ...blocks: (string | string[])[]): string[] {
  return [
    `## ${title}`,
    ...blocks.map((block) => (typeof block === "string" ? block : block.join("\n"))).filter(Boolean),
  ];
}

export function renderReview(review: ReviewResult): string {
  const { applied, attention, gaps, held, fading, coreCandidates, smokeTest } = review;
  const plan = [
    ...review.superseded.map(
      ({ id, by }) => `- Mark ${code(id)} as superseded${by ? ` by ${code(by)}` : ""}: ${SUPERSESSION_REASON}`,
    ),
    ...review.reactivated.map((id) => `- Bring back ${code(id)}: ${REACTIVATION_REASON}`),
    ...review.archived.map((move) => `- Archive ${code(move.id)}: ${text(archiveReason(move))}`),
    ...review.tierChanges.map(({ id, from, to }) => `- Move ${code(id)} from ${from} to ${to}: ${tierReason(to)}`),
    ...review.gates.map((id) => `- Raise or extend the gate ${code(id)}`),
  ];
  const state = applied
    ? `Done, and logged as ${code(review.through ?? "")}.`
    : plan.length > 0
      ? "Planned. `memlint review --apply` carries it out."
      : "Nothing to move.";

  return [
    "# Memory review",
    ...section(
      "Needs a person",
      attention.map(
        ({ kind, id, message: said, file, line, planned }) =>
          `- **${kind}** ${code(id)}: ${message(said)}${planned ? "" : ` (${text(file)}:${line})`}`,
      ),
      attention.length === 0 ? "Nothing." : "",
    ),
    ...section(
      "Progress toward the Vision",
      gaps.length === 0
        ? "There are no gaps."
        : ["| Gap | State | Served by | Verified |", "| --- | --- | --- | --- |", ...gaps.map(gapRow)],
      gaps.length === 0 ? "" : `Coverage: ${coverageLines(review.coverage).join(", ")}.`,
    ),
    ...section(
      "Housekeeping",
      state,
      plan,
      coreCandidates.length > 0
        ? `Candidates for core, which only a person sets: ${coreCandidates.map(code).join(", ")}.`
        : "",
    ),
    ...(held.length === 0
      ? []
      : section(
          "Held",
          "Old enough to fade, and still needed.",
          held.map(({ id, by }) => `- ${code(id)}, by ${text(by)}`),
        )),
    ...(fading.length === 0
      ? []
      : section(
          "Fading soon",
          "Name a fact in a log if the work still relies on it.",
          fading.map(({ id, inLogs, touched }) => {
            const hint =
              touched.length > 0
                ? `. Commits since the last review touched ${touched.map(code).join(", ")}, so it may be in use`
                : "";
            return `- ${code(id)} in ${plural(inLogs, "log")}${hint}`;
          }),
        )),
    ...(smokeTest
      ? section("Smoke test", `Have a fresh agent answer the questions in ${code(smokeTest)} from memory alone.`)
      : []),
  ].join("\n\n");
}

function gapRow(gap: GapProgress): string {
  const { id, title, designs, openThreads, closedThreads, verification } = gap;
  const servers = [
    ...designs.map(code),
    ...openThreads.filter((thread) => !designs.includes(thread)).map((thread) => `${code(thread)} (open)`),
    ...closedThreads.map((thread) => `${code(thread)} (closed)`),
  ];
  const verified = { none: "no check", unverified: "no", failed: "failed", verified: "yes" }[verification];
  return `| ${code(id)} ${text(title)} | ${gapState(gap)} | ${servers.join(", ") || "nothing yet"} | ${verified} |`;
}
