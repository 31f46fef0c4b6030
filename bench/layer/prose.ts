/**
 * Notes about an imaginary parcel service. Parsing time depends on how much markup a text holds, so code spans, bold,
 * parentheses and non-ASCII marks are at least as dense here as in layers that agents wrote.
 */
import type { Random } from "./random.ts";

const words = (list: string): string[] => list.split(/\s+/);
const phrases = (list: string): string[] => list.split(/\s*\|\s*/);

export const nouns = words(`parcel depot courier route label manifest tariff invoice scanner locker pallet customs
  webhook queue ledger index snapshot cursor batch schema replica worker gateway quota tracker postcode forecast refund
  driver shift audit export session cache socket archive timetable receipt address warehouse`);
export const verbs = words(`retry merge split sort verify rebuild throttle reroute expire publish import encode
  reserve cancel measure compact replay resolve migrate drain`);
const qualities = words(`stale nightly regional idempotent partial oversized signed cross-border read-only late
  per-tenant duplicate optional long-running unsorted best-effort empty shared`);
const pastVerbs = words(`Added Removed Reworked Measured Renamed Documented Reverted Pinned Profiled Simplified Moved
  Traced Fixed Checked`);
const actions = phrases(`feeds | waits for | replaces | no longer touches | is rebuilt from | preserves | now owns |
  falls back to | must not block | is checked against | never outlives | wraps | serves | doesn't depend on`);
const reasons = phrases(`because the old path lost updates under load | so that a restart picks up where it stopped |
  which keeps the on-call runbook short | since nobody could say who owned it | until the carrier confirms the format |
  although the saving is small on a quiet day | and the figures held on a second run | unless an operator asks for it |
  as agreed with the depot team | even when the network drops halfway`);
const sensitiveAsides = phrases(`the access token is read from the vault at start-up | no secret reaches the log |
  each page token is opaque to the client | the signing secret rotates monthly | a password prompt would hang the job |
  the token bucket refills once a second`);

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function path({ pick }: Random): string {
  return `${pick(["src", "src", "test", "docs", "deploy"])}/${pick(nouns)}/${pick(verbs)}.${pick(["ts", "sql", "md"])}`;
}

export function code(random: Random): string {
  const { pick, between } = random;
  const forms = [
    () => path(random),
    () => pick(nouns),
    () => `${pick(verbs)}_${pick(nouns)}`,
    () => `${pick(verbs)}${capitalized(pick(nouns))}()`,
    () => `--${pick(verbs)} <${pick(nouns)}>`,
    () => `${pick(nouns)}[${between(0, 9)}].*`,
    () => `${pick(nouns).toUpperCase()}.md`,
  ];
  return `\`${pick(forms)()}\``;
}

function thing(random: Random): string {
  const { pick, between } = random;
  const roll = between(0, 99);
  if (roll < 33) return code(random);
  if (roll < 45) return `the **${pick(qualities)} ${pick(nouns)}**`;
  if (roll < 48) return `the *${pick(qualities)}* ${pick(nouns)}`;
  if (roll < 50) return `"${pick(verbs)} & ${pick(verbs)}"`;
  if (roll < 52) return `${pick(nouns)}_${pick(nouns)}`;
  return `${pick(["the", "each", "every", "our"])} ${pick(qualities)} ${pick(nouns)}`;
}

export function aside(random: Random): string {
  const { pick, between, chance } = random;
  if (chance(0.06)) return pick(sensitiveAsides);
  return pick([
    () => `${between(40, 900)} ms → ${between(2, 39)} ms`,
    () => `see ${code(random)} §${between(1, 14)}`,
    () => `v${between(1, 6)}.${between(0, 40)}.${between(0, 9)}`,
    () => `≤ ${between(2, 64)} per ${pick(nouns)}`,
    () => `${code(random)} + ${code(random)}`,
    () => `${between(2, 9)}–${between(10, 30)} a day, ~${between(2, 95)}% ${pick(qualities)}`,
    () => `not ${thing(random)}`,
  ])();
}

export function sentence(random: Random): string {
  const { pick, chance } = random;
  const opening = chance(0.4) ? pick(pastVerbs) : `${capitalized(thing(random))} ${pick(actions)}`;
  return [
    `${opening} ${thing(random)}`,
    chance(0.65) ? ` (${aside(random)})` : "",
    chance(0.5) ? `${pick([",", " —"])} ${pick(reasons)}` : "",
    chance(0.35) ? `${pick([";", " —", " →", ", and"])} ${thing(random)} ${pick(actions)} ${thing(random)}` : "",
    chance(0.012) ? `, as [the ${pick(nouns)} notes](https://example.com/${pick(verbs)}) explain` : "",
    ".",
  ].join("");
}

export function headline({ pick }: Random): string {
  return capitalized(
    `${pick(verbs)} the ${pick(qualities)} ${pick(nouns)} ${pick(["before", "after", "in", "without"])} the ${pick(nouns)}`,
  );
}

/** Whole sentences, to about `length` characters. */
export function paragraph(random: Random, length: number): string {
  let text = sentence(random);
  while (text.length < length - 50) {
    text += random.chance(0.12) ? ` **${capitalized(random.pick(verbs))}:** ` : " ";
    text += sentence(random);
  }
  return text;
}

/** Breaks at any space, as agents do, so a line may start with `+` or in the middle of bold text. */
export function wrapped(text: string, width: number, indent = ""): string {
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > width) {
    const space = text.lastIndexOf(" ", start + width);
    if (space <= start) break;
    lines.push(text.slice(start, space));
    start = space + 1;
  }
  return [...lines, text.slice(start)].join(`\n${indent}`);
}

export function bullet(random: Random, text: string, indent = ""): string {
  return `${indent}- ${wrapped(text, random.between(84, 100), `${indent}  `)}`;
}

export function table(random: Random): string {
  const row = (): string => `| ${code(random)} | ${random.between(1, 900)} ms | ${aside(random)} |`;
  return ["| Step | Median | Remark |", "|---|---:|---|", ...random.several(2, 6, row)].join("\n");
}

export function fence(random: Random): string {
  const { pick, between } = random;
  const step = (): string => `# ${headline(random)}\nparcelctl ${pick(verbs)} --${pick(nouns)} ${between(1, 99)}`;
  return ["```sh", ...random.several(1, 3, step), "```"].join("\n");
}
