import { type Command, memlint, peakMemory } from "../harness/process.ts";
import { type State, staged, uncached, unchanged } from "../harness/states.ts";
import type { Figure } from "../harness/table.ts";
import { readers } from "./commands.ts";
import type { Section } from "./section.ts";

const limits: Record<string, number> = { "1x": 120, "100x": 500 };

/** One run each: the peak varies little, and is highest with no cache. */
export const memory: Section = {
  title: "Peak memory",
  async measure({ workspace, layer, peer }) {
    const cases: [string, State, Command][] = [
      ["`lint`, warm", unchanged, memlint()],
      ["`lint --staged`, warm", staged, memlint("--staged")],
      ...[...readers, { name: "review --apply", args: ["review", "--apply"] }].map(
        ({ name, args }): [string, State, Command] => [`\`${name}\`, no cache`, uncached, memlint(...args)],
      ),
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
