import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { MemlintError, messageOf } from "../../core/model/errors.ts";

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
  /** Makes room for a file, and returns its path. */
  place(name: string): string;
  read(name: string): Buffer;
  write(name: string, content: Buffer | string): void;
  writeJson(name: string, value: unknown): void;
}

export function openRunFolder(gitDir: string, out: string | undefined): RunFolder {
  const path = create(gitDir, out);
  const place = (name: string): string => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    return join(path, name);
  };
  const write = (name: string, content: Buffer | string): void => {
    writeFileSync(place(`${name}.partial`), content);
    renameSync(join(path, `${name}.partial`), join(path, name));
  };
  return {
    path,
    place,
    read: (name) => readFileSync(join(path, name)),
    write,
    writeJson: (name, value) => write(name, `${JSON.stringify(value, null, 2)}\n`),
  };
}

function create(gitDir: string, out: string | undefined): string {
  const folder = out ?? join(gitDir, "memlint/runs");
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
    return realpathSync(out);
  } catch (error) {
    throw new MemlintError(`Cannot use ${folder} as the run folder: ${messageOf(error)}. Choose another with --out.`);
  }
}
