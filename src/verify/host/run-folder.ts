import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { MemlintError, messageOf } from "../../core/model/errors.ts";
import { clearOldRuns, ownerFile, ownerName } from "./leftovers.ts";

const reports = ["completion-report.json", "repair-failed-report.json"];
const contents = [
  "logs",
  "candidate.patch",
  "escalation.md",
  ...reports.flatMap((name) => [name, `${name}.envelope.json`]),
];

/** All that a run may write in `folder`. Whatever else is there is the user's. */
export function runFiles(folder: string): string[] {
  return [...contents, "run.json"].map((name) => join(folder, name));
}

/** What a run leaves behind. Names are relative to it. */
export interface RunFolder {
  path: string;
  read(name: string): Buffer;
  write(name: string, content: Buffer | string): void;
  writeJson(name: string, value: unknown): void;
  /** Marks the run as ended, and clears the folders of old runs. */
  close(): Promise<void>;
}

export function openRunFolder(gitDir: string, out: string | undefined): RunFolder {
  const runs = runsFolder(gitDir);
  const path = create(runs, out);
  const write = (name: string, content: Buffer | string): void => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, `${name}.partial`), content);
    renameSync(join(path, `${name}.partial`), join(path, name));
  };
  if (out === undefined) write(ownerFile, ownerName());
  return {
    path,
    read: (name) => readFileSync(join(path, name)),
    write,
    writeJson: (name, value) => write(name, `${JSON.stringify(value, null, 2)}\n`),
    close() {
      if (out === undefined) rmSync(join(path, ownerFile), { force: true });
      return clearOldRuns(runs);
    },
  };
}

/** After a run in a container, root may own `.git/memlint`. Other users then get a folder of their own beside it. */
function runsFolder(gitDir: string): string {
  const usual = join(gitDir, "memlint", "runs");
  try {
    accessSync([usual, dirname(usual)].find(existsSync) ?? gitDir, constants.R_OK | constants.W_OK | constants.X_OK);
    return usual;
  } catch {
    return join(gitDir, `memlint-runs-${process.getuid?.()}`);
  }
}

function create(runs: string, out: string | undefined): string {
  const folder = out ?? runs;
  try {
    mkdirSync(folder, { recursive: true });
    const time = new Date()
      .toISOString()
      .replace(/:|\..*/g, "")
      .replace("T", "-");
    if (out === undefined) return realpathSync(mkdtempSync(join(folder, `${time}-`)));

    // An earlier run's patch must not pass for this one's. Files of the same names that no run wrote are the user's.
    const taken = [...contents, "run.json"].find((name) => existsSync(join(out, name)));
    const earlier =
      existsSync(join(out, "run.json")) && readFileSync(join(out, "run.json"), "utf8").includes('"runDir"');
    if (taken && !earlier) throw new Error(`it already holds ${taken}, which is not from a run`);
    for (const name of contents) rmSync(join(out, name), { recursive: true, force: true });
    // In the working tree, a run's files would count as a change to the code that it has just verified.
    if (readdirSync(out).length === 0) writeFileSync(join(out, ".gitignore"), "*\n");
    return realpathSync(out);
  } catch (error) {
    throw new MemlintError(`Cannot use ${folder} as the run folder: ${messageOf(error)}. Choose another with --out.`);
  }
}
