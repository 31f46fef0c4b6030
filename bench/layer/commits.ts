/** Tells how a project came to be, as input for `git fast-import`. */
import { sourcePath } from "./code.ts";

const CONTINUITY = "memory/continuity.md";
const MOST_COMMITS = 250;

/** Each commit adds its share of the logs, the facts and the review that date from then, and a line of code. */
export function* commitsOf(files: Record<string, string>, sources: number): Generator<string> {
  const logs = Object.keys(files).filter((path) => path.startsWith("memory/sessions/"));
  const count = Math.min(logs.length, MOST_COMMITS);
  const state = { ...files };
  const put = (path: string): string =>
    `M 100644 inline ${path}\ndata ${Buffer.byteLength(state[path] ?? "")}\n${state[path]}\n`;

  for (let commit = 0; commit < count; commit++) {
    const added = logs.slice((commit * logs.length) / count, ((commit + 1) * logs.length) / count);
    const now = /[\d-]{17}/.exec(added.at(-1) ?? "")?.[0] ?? "";
    const edited = sourcePath((commit * 7) % sources);
    state[edited] += `// Change ${commit}\n`;
    state[CONTINUITY] = (files[CONTINUITY] ?? "").replace(/^- .+\n(?: {2}.+\n)*/gm, (item) =>
      (/\| (?:created:|through) (\S+)/.exec(item)?.[1] ?? "") > now ? "" : item,
    );
    const first = commit === 0 ? Object.keys(files).filter((path) => !path.startsWith("memory/sessions/")) : [];
    const time = Date.parse(now.slice(0, 10)) / 1000 + commit;
    yield `commit refs/heads/main\ncommitter Benchmark <benchmark@example.com> ${time} +0000\ndata 4\nWork\n`;
    yield [...new Set([...first, ...added, edited, CONTINUITY])].map(put).join("");
  }
}
