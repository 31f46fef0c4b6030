import { basename, join } from "node:path";
import { appended, asking, joined, type Plan, type Workspace, type Write, writing } from "./plan.ts";
import { filled, kebab } from "./template.ts";

/** `continuity.md` makes a folder a layer, so it is written last, and an interrupted `init` can be run again. */
const pages = ["vision.md", "decay-policy.md", "PROTOCOL.md", "smoke-test.md", "archive/INDEX.md", "continuity.md"];

/** The files that a new layer lacks. An existing layer is left as its team keeps it. */
export function planLayer(workspace: Workspace, today: string): Plan {
  const { root, exists, read, template } = workspace;
  const path = (page: string): string => join(root, "memory", page);
  if (exists(path("continuity.md"))) return joined([]);

  const project =
    basename(root)
      .match(/[\p{L}\p{M}\p{N}]+(?:[-_.][\p{L}\p{M}\p{N}]+)*/gu)
      ?.join(" ") ?? "this project";
  const isDraft = /^>.*\bDRAFT\b/m.test(read(path("vision.md")) ?? template("memory/vision.md"));
  const values = { project, today, vision: `vision-${kebab(basename(root)) || "project"}` };
  const texts = {
    // git keeps no empty folder, and it is the folder that makes threads go to files of their own.
    "open-threads/.gitkeep": "",
    ...(isDraft && { "open-threads/thread-confirm-vision.md": template("vision-gate.md") }),
    ...Object.fromEntries(pages.map((page) => [page, template(`memory/${page}`)])),
  };
  const writes = Object.entries(texts)
    .filter(([page]) => !exists(path(page)))
    .map(([page, text]): Write => ({ action: "create", file: path(page), text: filled(text, values) }));

  return joined([
    withLine(
      workspace,
      "AGENTS.md",
      /memory\/PROTOCOL\.md/,
      "Before you start work, read [memory/PROTOCOL.md](memory/PROTOCOL.md) and follow it.",
    ),
    withLine(workspace, ".gitattributes", /^[^#\n]*archive\/\*\.md\s.*merge=/m, "memory/archive/*.md merge=union"),
    { writes, steps: [] },
    isDraft
      ? asking("The Vision is a draft. Its owner fills in memory/vision.md and runs `memlint close confirm-vision`.")
      : joined([]),
  ]);
}

function withLine({ root, exists, read, staysIn }: Workspace, name: string, present: RegExp, line: string): Plan {
  const file = join(root, name);
  if (!exists(file)) return writing({ action: "create", file, text: `${line}\n` });
  const text = read(file);
  if (text !== undefined && present.test(text)) return joined([]);
  if (text === undefined || !staysIn(root, file)) {
    return asking(`${name} is not a file inside this folder, so it was left alone. Add this line to it:`, line);
  }
  const startsParagraph = name.endsWith(".md") && /\S[^\n]*\n?$/.test(text.slice(-200));
  return writing({ action: "extend", file, text: appended(text, startsParagraph ? ["", line] : [line]) });
}
