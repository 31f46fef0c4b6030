import { type Command, memlint, peakMemory } from "../harness/process.ts";
import { type State, staged, uncached, unchanged } from "../harness/states.ts";
import type { Figure } from "../harness/table.ts";
import type { Section } from "./section.ts";

const limits: Record<string, number> = { "1x": 120, "100x": 500 };

/** One run each: the peak varies little, and is highest with no cache. */
export const memory: Section = {
  title: "Peak memory",
  async measure({ workspace, layer, peer }) {
    const cases: [string, State, Command][] = [
      ["`lint`, warm", unchanged, memlint()],
      ["`lint --staged`, warm", staged, memlint("--staged")],
      ["`lint`, no cache", uncached, memlint()],
      ["`lint --range`, no cache", uncached, memlint("--range", "HEAD~1")],
      ["`review --apply`, no cache", uncached, memlint("review", "--apply")],
    ];
    const figures: Figure[] = [];
    for (const [row, state, command] of cases) {
      const { before, after } = state(workspace, command);
      await before?.();
      figures.push({ row, value: peakMemory(workspace.root, command), unit: "MB", atMost: limits[layer] });
      await after?.();
    }
    workspace.reset();
    if (peer) figures.push({ row: "The peer", value: peakMemory(workspace.root, peer), unit: "MB" });
    return figures;
  },
};
