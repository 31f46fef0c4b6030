/** Writes a layer to a folder, to benchmark or profile: `tsx bench/write-layer.ts DIR SEED LOGS LIVE ARCHIVED`. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateLayer } from "./generate.ts";

const [root, ...counts] = process.argv.slice(2);
if (!root || counts.length !== 4 || !counts.every((count) => /^\d+$/.test(count))) {
  console.error("Usage: tsx bench/write-layer.ts DIR SEED LOGS LIVE ARCHIVED");
  process.exit(2);
}
const [seed, logs, live, archived] = counts.map(Number) as [number, number, number, number];
for (const [file, text] of Object.entries(generateLayer({ seed, logs, live, archived }))) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text, { flag: "wx" });
}
