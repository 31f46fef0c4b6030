import { FULL_LINT, memlint } from "../harness/process.ts";
import { type State, uncached, unchanged } from "../harness/states.ts";
import type { Figure } from "../harness/table.ts";
import { interleave } from "../harness/timing.ts";
import { visionId } from "../layer/history.ts";
import type { Section, Subject } from "./section.ts";

/** The commands that only read, each with the most that it may take as a multiple of a lint. */
const readers: { name: string; args: string[]; atMost?: number }[] = [
  { name: "lint", args: FULL_LINT },
  { name: "lint --range", args: ["lint", "--range", "HEAD~1"] },
  { name: "status", args: ["status"], atMost: 2 },
  { name: "trace", args: ["trace", visionId], atMost: 2 },
  { name: "recall", args: ["recall", "retry", "stale", "webhook"], atMost: 2 },
  { name: "review", args: ["review"], atMost: 2 },
  { name: "review --format html", args: ["review", "--format", "html"], atMost: 2 },
  { name: "graph", args: ["graph"] },
];

async function inState({ workspace, runs }: Subject, state: State, label: string): Promise<Figure[]> {
  const trials = Object.fromEntries(readers.map(({ name, args }) => [name, state(workspace, memlint(...args))]));
  const times = await interleave(runs, trials);
  return readers.map(({ name, atMost }) => {
    const ms = Number(times[name]);
    return { row: `\`${name}\`, ${label}`, value: ms / Number(times.lint), ms, atMost };
  });
}

export const commands: Section = {
  title: "Time ÷ a lint in the same state",
  measure: async (subject) => [
    ...(await inState(subject, unchanged, "warm")),
    ...(await inState(subject, uncached, "no cache")),
  ],
};
