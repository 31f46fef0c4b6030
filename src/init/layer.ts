import { basename, join } from "node:path";
import { asking, joined, type Plan, type Workspace, type Write, withLine } from "./plan.ts";
import { planPointers } from "./pointers.ts";
import { filled, kebab } from "./template.ts";

/** `continuity.md` makes a folder a layer, so it is written last, and an interrupted `init` can be run again. */
const pages = ["vision.md", "decay-policy.md", "PROTOCOL.md", "smoke-test.md", "archive/INDEX.md", "continuity.md"];

/** The files that a new layer lacks. An existing layer is left as its team keeps it, and only gains pointers. */
export function planLayer(workspace: Workspace, today: string): Plan {
  const { root, exists, read, template } = workspace;
  const path = (page: string): string => join(root, "memory", page);
  if (exists(path("continuity.md"))) return planPointers(workspace, false);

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
    planPointers(workspace, true),
    withLine(workspace, ".gitattributes", /^[^#\n]*archive\/\*\.md\s.*merge=/m, "memory/archive/*.md merge=union"),
    { writes, steps: [] },
    isDraft
      ? asking("The Vision is a draft. Its owner fills in memory/vision.md and runs `memlint close confirm-vision`.")
      : joined([]),
  ]);
}
