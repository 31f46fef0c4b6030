import { posix } from "node:path";
import { ARCHIVE, CONTINUITY, INDEX, SESSIONS, THREADS } from "../core/model/layout.ts";
import { binariesOf } from "./hook.ts";
import type { MergeSettings } from "./model.ts";
import { appended, type Plan, type Workspace, type Write } from "./plan.ts";
import { filled, guardName, shellWord } from "./template.ts";
import { plugAndPlay } from "./yarn.ts";

/** The files that are merged by id. The index comes after the archive's pattern, since the last match counts. */
export const MERGED_BY_ID = [CONTINUITY, `${THREADS}/*.md`, `${ARCHIVE}/*.md`, INDEX, `${SESSIONS}/*.md`];

/**
 * Sets up the merge driver in this clone's own settings, which outrank `.gitattributes`. So a clone without it, and a
 * forge, still merge as that file says. Files that the team has given another driver keep theirs.
 */
export function planMergeDriver(workspace: Workspace, settings: MergeSettings, isNewLayer: boolean): Plan {
  const { folder, read, exists, template } = workspace;
  const plain = guardName(folder);
  const union = `${plain}-union`;
  const driverOf = (pattern: string): string | undefined => {
    const now = settings.attributes.get(pattern) ?? "";
    if (["union", union].includes(now)) return union;
    if (!["unspecified", "set", "text", plain].includes(now)) return undefined;
    return isNewLayer && pattern.startsWith(ARCHIVE) ? union : plain;
  };

  const lines = MERGED_BY_ID.filter(
    (pattern) => ![undefined, settings.attributes.get(pattern)].includes(driverOf(pattern)),
  ).map((pattern) => `${attributePattern(folder, pattern)} merge=${driverOf(pattern)}`);
  const { attributesFile: file, configFile, drivers } = settings;
  const attributes: Write = {
    action: exists(file) ? "extend" : "create",
    file,
    text: appended(read(file) ?? "", lines),
  };

  // A linked worktree often has no dependencies of its own, and uses those of the main one.
  const binaries = ["", '"$(git rev-parse --git-common-dir)"/../']
    .flatMap((base) => binariesOf(folder).map((path) => base + shellWord(path).replaceAll("%", "%%")))
    .join(" ");
  // git gives the driver paths from the top of the repository, so Yarn must not start it in another folder.
  const { isInUse, root, definition } = plugAndPlay(workspace);
  const yarn = isInUse && root === folder ? [definition] : [];
  const config = [...new Set(MERGED_BY_ID.flatMap((pattern) => driverOf(pattern) ?? []))].flatMap((name) => {
    const command = filled(template("merge-driver.sh"), {
      yarn,
      binaries,
      fallback: name === union ? "--union" : "",
    }).trim();
    return drivers.get(name) === command ? [] : [[`merge.${name}.driver`, command] as const];
  });
  const configured: Write = { action: "extend", file: configFile, text: "", config };
  return { writes: [...(config.length > 0 ? [configured] : []), ...(lines.length > 0 ? [attributes] : [])], steps: [] };
}

function attributePattern(folder: string, pattern: string): string {
  const whole = posix.join("/", folder.replace(/[*?[\\]/g, "\\$&"), pattern);
  return /[\s"]/.test(whole) ? JSON.stringify(whole) : whole;
}
