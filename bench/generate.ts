import { codeFor, withClaims } from "./layer/code.ts";
import { documents } from "./layer/documents.ts";
import { archive, continuity } from "./layer/facts.ts";
import { planHistory, type Size, windows } from "./layer/history.ts";
import { logs } from "./layer/logs.ts";
import { bullet, sentence } from "./layer/prose.ts";
import { seeded } from "./layer/random.ts";

export interface ProjectSize extends Size {
  sources: number;
}

/** 1 is about 1.2 MB. Only the logs and the archive grow with age: a team keeps its live facts few. */
export function sizeAt(scale: number): ProjectSize {
  return { logs: 250 * scale, live: 65, archived: 100 * scale, sources: 200 };
}

/** A valid layer that is due for a review, as text by path. The same options give the same bytes. */
export function generateLayer({ seed, ...size }: Size & { seed: number }): Record<string, string> {
  const leastLogs = size.archived > 0 ? windows.archive + 2 : 1;
  if (size.logs < leastLogs) throw new RangeError(`This layer needs at least ${leastLogs} logs.`);
  const random = seeded(seed);
  const history = planHistory(random, size);
  return {
    "memory/continuity.md": continuity(random, history),
    ...documents(random, history),
    ...archive(random, history),
    ...logs(random, history),
  };
}

/** The same with claims, an instruction file, and the code that they all speak of. */
export function generateProject(options: ProjectSize & { seed: number }): Record<string, string> {
  const random = seeded(options.seed + 2);
  const files = generateLayer(options);
  files["AGENTS.md"] = `# Agents\n\n${random.several(20, 20, () => bullet(random, sentence(random))).join("\n")}\n`;
  files[".gitignore"] = "node_modules\n";
  files[".memlint.json"] = '{ "code": ["src"] }\n';
  files["memory/continuity.md"] = withClaims(files["memory/continuity.md"] ?? "");
  const current = Object.entries(files).filter(([path]) => !/^memory\/(?:sessions|archive)\//.test(path));
  return { ...codeFor(random, current.map(([, text]) => text).join("\n"), options.sources), ...files };
}
