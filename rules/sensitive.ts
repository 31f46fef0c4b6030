import type { Graph } from "../src/core/graph/graph.ts";
import { isMemoryPath, SCAN_IGNORE } from "../src/core/model/layout.ts";
import type { Sensitive } from "../src/core/model/sensitive.ts";
import type { Masked, Report } from "./rule.ts";

/** What was masked when the memory files were read. */
export function maskedInMemory(graph: Graph, category: Sensitive["category"]): Masked[] {
  return graph.layer.files
    .filter(
      ({ path, role, sensitive }) =>
        sensitive && (isMemoryPath(path) || (category === "credential" && role === "instructions")),
    )
    .flatMap(({ path, sensitive = [] }) => sensitive.map((found) => ({ ...found, file: path })))
    .filter((found) => found.category === category);
}

export function sensitiveReport(masked: Masked, cure: string, isMemory = true): Report {
  const ignore = isMemory ? "" : `, or list the file in ${SCAN_IGNORE}`;
  const waiver = `If it is harmless, add lint:allow-secret-material to the line${ignore}.`;
  return { at: masked, key: masked.kind, message: `This line holds ${masked.kind}. ${cure} ${waiver}` };
}
