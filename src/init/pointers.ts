import { join, posix } from "node:path";
import { realPath } from "../core/host/root.ts";
import { joined, type Plan, type Workspace, withLine } from "./plan.ts";

const PROTOCOL = "memory/PROTOCOL.md";
const LEADS_TO_PROTOCOL = /memory\/PROTOCOL\.md/;

/** What some agent reads in place of `AGENTS.md`. */
const INSTRUCTION_FILES = [
  "AGENTS.override.md",
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "GEMINI.md",
  ".github/copilot-instructions.md",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
];

/** Points `AGENTS.md` and the repository's other instruction files at the protocol. */
export function planPointers(workspace: Workspace, isNewLayer: boolean): Plan {
  const { root, exists, read } = workspace;
  const agents = join(root, "AGENTS.md");
  // A team that has a layer and took the pointer out does not get it back.
  if (!isNewLayer && !(exists(join(root, PROTOCOL)) && LEADS_TO_PROTOCOL.test(read(agents) ?? ""))) return joined([]);

  const viaAgents = isNewLayer ? /(?<!\S)@(?:\.{1,2}\/)?AGENTS\.md/ : /AGENTS\.md/;
  const others = INSTRUCTION_FILES.filter((name) => {
    const text = read(join(root, name));
    if (text !== undefined) return !viaAgents.test(text);
    return isNewLayer && name === "GEMINI.md" && exists(join(root, ".gemini")) && !exists(join(root, name));
  });
  // Several names are often links to one file.
  const files = ["AGENTS.md", ...others].map((name) => {
    const file = join(root, name);
    return { name, real: read(file) === undefined ? file : realPath(file) };
  });
  return joined(
    files
      .filter(({ real }, at) => files.findIndex((other) => other.real === real) === at)
      .map(({ name }) => {
        const link = `[${PROTOCOL}](${posix.relative(posix.dirname(name), PROTOCOL)})`;
        return withLine(workspace, name, LEADS_TO_PROTOCOL, `Before you start work, read ${link} and follow it.`);
      }),
  );
}
