import { memlint, node, run } from "../harness/process.ts";
import { edited, staged, stagedWithCode, uncached, unchanged } from "../harness/states.ts";
import { interleave } from "../harness/timing.ts";
import type { Section } from "./section.ts";

const withAnyCache = { "30 logs": 1.2, "10x live facts": 1.2 };
const targets = {
  "Nothing changed": { "1x": 3.5, "10x": 7, "100x": 20, ...withAnyCache, "2,000 source files": 2 },
  "One fact edited and one log added": { "1x": 2.5, "10x": 6, "100x": 20, ...withAnyCache },
  "The same, through the hook": { "1x": 2, "10x": 6, "100x": 18, ...withAnyCache },
  "The hook, with a source file too": {},
  "No cache, as in CI": { "1x": 1, "10x": 1.5, "100x": 2.5 },
};
type Row = keyof typeof targets;

export const againstPeer: Section = {
  title: "Peer's time ÷ ours",
  async measure({ workspace, layer, runs, peer }) {
    if (!peer) throw new Error("This section needs --peer.");
    const hook = workspace.installHook();
    const times = await interleave<Row | "peer" | "node">(runs, {
      peer: { before: workspace.reset, timed: () => run(workspace.root, peer) },
      "Nothing changed": unchanged(workspace, memlint()),
      "One fact edited and one log added": edited(workspace, memlint()),
      "The same, through the hook": staged(workspace, hook),
      "The hook, with a source file too": stagedWithCode(workspace, hook),
      "No cache, as in CI": uncached(workspace, memlint()),
      node: { timed: () => run(workspace.root, node("-e", "")) },
    });
    return [
      ...(Object.entries(targets) as [Row, Record<string, number>][]).map(([row, least]) => ({
        row,
        value: times.peer / times[row],
        ms: times[row],
        atLeast: least[layer],
      })),
      { row: "The peer", value: times.peer, unit: "ms" },
      { row: "Node doing nothing", value: times.node, unit: "ms" },
    ];
  },
};
