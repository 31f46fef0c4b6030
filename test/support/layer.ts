import { lint } from "../../src/index.ts";
import { project } from "./project.ts";

export const CONTINUITY = "memory/continuity.md";
export const corpus = process.env.MEMLINT_CORPUS;

export function footer(id, fields = {}) {
  const all = { created: "2026-01-01", last_used: "2026-01-01", uses: 1, tier: "active", ...fields };
  const written = Object.entries(all).filter(([, value]) => value !== undefined);
  return `<!-- id: ${id} | ${written.map(([key, value]) => `${key}: ${value}`).join(" | ")} -->`;
}

export function fact(id, text = `About ${id}.`, fields = {}) {
  return `- ${text}\n  ${footer(id, fields)}\n`;
}

export function vision(id = "vision-shop", quote = "Confirmed.") {
  return { "memory/vision.md": `# Vision\n\n> ${quote}\n>\n> ${footer(id, { tier: "core" })}\n\nSell things.\n` };
}

/** The name of the log on the nth day of February 2026 and after. */
export function logName(day) {
  return `${new Date(Date.UTC(2026, 1, day)).toISOString().slice(0, 10)}-090000`;
}

export function logFile(day) {
  return `memory/sessions/${logName(day)}.md`;
}

export function references(...entries) {
  return `# Session\n\nWork.\n\n## Memory References\n${entries.map((entry) => `- ${entry}\n`).join("")}`;
}

/** `count` logs, one a day. `texts` gives some of them by their number, from 1. */
export function logs(count, texts = {}) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [logFile(at + 1), texts[at + 1] ?? references("(none)")]),
  );
}

/** Keeps the rules about overdue rituals out of tests that need many logs. */
export const NO_RITUALS = { "memory/decay-policy.md": "- review_every: 999\n- verify_invariants_every: 999\n" };

export function archived(id, fields = {}, reason = "faded") {
  return {
    "memory/archive/2026-Q1.md": `# Archive\n\n## 2026-02-10 — ${reason}\n\n${fact(id, undefined, { tier: "archived", ...fields })}`,
    "memory/archive/INDEX.md": `# Index\n\n- ${id} — About ${id}. — ${reason} — 2026-Q1.md\n`,
  };
}

export function layer(files) {
  return project({ [CONTINUITY]: "# Continuity\n", ...files });
}

export function brief({ rule, id, file, line }) {
  return `${rule} ${id ?? "-"} ${file.replace(/^memory\//, "")}:${line}`;
}

/** Each finding as "rule id file:line". */
export async function findings(files, options = {}) {
  const { root } = "root" in files ? files : layer(files);
  return (await lint({ root, ...options })).findings.map(brief);
}
