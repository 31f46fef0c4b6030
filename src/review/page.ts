/** The review's sections, in the order of who must act: a person, the team, then memlint. */

import type { OpenLayer } from "../core/load/open-layer.ts";
import { clipped, plainText, plural } from "../core/model/words.ts";
import type { GapProgress } from "../trace/model.ts";
import { pageOf } from "../trace/page/load.ts";
import { html, type Markup, type MarkupPart } from "../trace/page/markup.ts";
import { renderPage } from "../trace/page/page.ts";
import { bar, coverageTiles, empty, group, type Mentions, type Section, table } from "../trace/page/parts.ts";
import type { Attention, ReviewResult } from "./model.ts";
import { archiveReason, gapState, REACTIVATION_REASON, SUPERSESSION_REASON, tierReason } from "./wording.ts";

const attentionBadges: Record<Attention["kind"], [label: string, tone: string]> = {
  gate: ["Gate", "open"],
  drift: ["Drift", "missing"],
  contradiction: ["Contradiction", "missing"],
  stalled: ["Stalled", "archived"],
  manual: ["By hand", "live"],
};

const verificationBadges: Record<GapProgress["verification"], Markup> = {
  none: html`<span class="quiet">no check</span>`,
  unverified: html`<span class="badge open">not verified</span>`,
  failed: html`<span class="badge missing">failed</span>`,
  verified: html`<span class="badge closed">verified</span>`,
};

export async function renderReviewPage(layer: OpenLayer, review: ReviewResult): Promise<string> {
  // What the review has just archived keeps its card, so that the reader can see what it said.
  const moved = [...[...review.archived, ...review.superseded].map(({ id }) => id), ...review.reactivated];
  const page = await pageOf(layer, false, moved);
  return renderPage(page, {
    subject: "Memory review",
    // Until it is applied, the review's own log does not exist.
    remark: review.applied && review.through ? `through ${review.through}` : undefined,
    sections: (mentions, trace) => reviewSections(review, mentions, trace, layer.graph.vision?.id),
  });
}

function reviewSections(review: ReviewResult, mentions: Mentions, graph: Section, vision?: string): Section[] {
  return [
    attention(review, mentions),
    progress(review, mentions, vision),
    graph,
    housekeeping(review, mentions),
    held(review, mentions),
    fading(review, mentions),
    ...(review.smokeTest ? [smokeTest(review.smokeTest)] : []),
  ];
}

function attention({ attention: items }: ReviewResult, { find, name, message }: Mentions): Section {
  const entry = ({ kind, id, message: said, file, line, planned }: Attention): Markup => {
    const [label, tone] = attentionBadges[kind];
    // A gate's message is only its title. What it asks about is in the rest of its text.
    const { title, text } = find(id) ?? {};
    const whole = text && said === title ? clipped(plainText(text).replace(/^\(.*?\) /, ""), 1000) : said;
    const place = !planned && id !== `${file}:${line}` && html` · <span class="place">${file}:${line}</span>`;
    return html`<li><span class="badge ${tone}">${label}</span>
<div>${message(whole)}<small>${name(id)}${place}</small></div></li>`;
  };
  const body =
    items.length > 0 ? html`<ul class="attention">${items.map(entry)}</ul>` : empty("Nothing waits for a person.");
  return { anchor: "attention", title: "Needs a person", count: items.length, body };
}

function progress({ gaps, coverage }: ReviewResult, { find, name, item }: Mentions, visionId = ""): Section {
  const vision = find(visionId);
  const none = html`<span class="quiet">none</span>`;
  const names = (ids: string[]): MarkupPart => ids.map((id) => html`${name(id)} `);
  const work = ({ openThreads, closedThreads }: GapProgress): MarkupPart => {
    const all = openThreads.length + closedThreads.length;
    if (all === 0) return none;
    return html`${bar(closedThreads.length, all)} ${closedThreads.length} of ${all} closed
${openThreads.length > 0 && html`<small>Open: ${names(openThreads)}</small>`}`;
  };
  const row = (gap: GapProgress): MarkupPart[] => [
    item(gap.id, gap.title),
    html`<span class="state ${gap.state === "open" ? "open" : "closed"}">${gapState(gap)}</span>`,
    gap.designs.length > 0 ? names(gap.designs) : none,
    work(gap),
    verificationBadges[gap.verification],
  ];
  const open = gaps.filter(({ state }) => state === "open");
  const done = gaps.filter(({ state }) => state !== "open");
  const headings = ["Gap", "State", "Design", "Threads", "Verification"];
  const body = [
    vision ? html`<p class="lead">${vision.title} ${name(vision.id)}</p>` : empty("This layer has no Vision yet."),
    coverageTiles(coverage),
    open.length > 0 ? html`<div class="gaps">${table(headings, open.map(row))}</div>` : empty("No gap is open."),
    html`<div class="gaps">${group("Delivered gaps", headings, done.map(row), false)}</div>`,
  ];
  return { anchor: "progress", title: "Progress toward the Vision", body };
}

function housekeeping(review: ReviewResult, { name, item, message }: Mentions): Section {
  const { applied, archived, reactivated, superseded, gates, tierChanges, coreCandidates } = review;
  const alone = (ids: string[]): MarkupPart[][] => ids.map((id) => [item(id)]);
  const steps: [planned: string, done: string, headings: string[], rows: MarkupPart[][]][] = [
    ["Archive", "Archived", ["Fact", "Reason"], archived.map((move) => [item(move.id), message(archiveReason(move))])],
    [
      "Bring back from the archive",
      "Brought back from the archive",
      ["Fact", "Reason"],
      reactivated.map((id) => [item(id), REACTIVATION_REASON]),
    ],
    [
      "Mark as superseded",
      "Marked as superseded",
      ["Fact", "Successor", "Reason"],
      superseded.map(({ id, by }) => [item(id), by ? name(by) : "none", SUPERSESSION_REASON]),
    ],
    ["Raise or extend gates", "Raised or extended gates", ["Gate"], alone(gates)],
    [
      "Change tiers",
      "Changed tiers",
      ["Fact", "Tier", "Reason"],
      tierChanges.map(({ id, from, to }) => [
        item(id),
        html`<span class="quiet">${from} →</span> ${to}`,
        message(tierReason(to)),
      ]),
    ],
  ];
  const count = steps.reduce((sum, [, , , rows]) => sum + rows.length, 0);
  const note = applied
    ? html`<p class="note">These changes have been written.</p>`
    : html`<p class="note">Nothing has been written. <code>memlint review --apply</code> carries this out.</p>`;
  const body = [
    count > 0 ? note : empty("No fact needs to move or change tier."),
    steps.map(([planned, done, headings, rows]) => group(applied ? done : planned, headings, rows)),
    group("Candidates for core, which only a person sets", ["Fact"], alone(coreCandidates)),
  ];
  return { anchor: "housekeeping", title: "Housekeeping", count, body };
}

function held({ held: facts }: ReviewResult, { name, item }: Mentions): Section {
  const rows = facts.map(({ id, by }) => [item(id), name(by)]);
  const body =
    group("Old enough to fade, but still needed", ["Fact", "Held by"], rows) || empty("No faded fact is being held.");
  return { anchor: "held", title: "Held", count: rows.length, body };
}

function fading({ fading: facts }: ReviewResult, { item }: Mentions): Section {
  const hint = (paths: string[]): MarkupPart =>
    paths.length > 0 &&
    html`<small><span class="badge open">may be in use</span> Commits since the last review touched
${paths.map((path) => html`<code>${path}</code> `)}</small>`;
  const rows = facts.map(({ id, inLogs, touched }) => [item(id), html`${plural(inLogs, "log")}${hint(touched)}`]);
  const body =
    group("Due for the archive unless a log uses them", ["Fact", "Fades in"], rows) ||
    empty("Nothing will fade before the next review.");
  return { anchor: "fading", title: "Fading soon", count: rows.length, body };
}

function smokeTest(path: string): Section {
  const body = html`<p class="note">Put the questions in <code>${path}</code> to an agent that has read only the memory.
A question that it cannot answer shows what is missing.</p>`;
  return { anchor: "smoke-test", title: "Smoke test", body };
}
