/** Writes a repository whose notes name its code, and whose history makes some of those names stale. */
import { execFileSync } from "node:child_process";
import { env } from "./harness/process.ts";

export interface Size {
  files: number;
  commits: number;
  names: number;
  claims: number;
}

const NAMES_IN_A_NOTE = 100;

/** The number of stale names that it planted. */
export function writeProject(root: string, { files, commits, names, claims }: Size): number {
  const folderOf = (file: number): string => `src/area${Math.floor(file / 20)}`;
  const put = (path: string, text: string): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const source = (file: number, version: number): string =>
    put(
      `${folderOf(file)}/part${file}.ts`,
      Array.from({ length: 40 }, (_, at) => `export function work${file}x${at}() { return ${version}; }\n`).join(""),
    );

  const changes = Array.from({ length: commits }, (_, commit) =>
    commit === 0 ? "" : source((commit * 7) % files, commit),
  );
  const add = (commit: number, change: string): void => {
    changes[commit] += change;
  };
  for (let file = 0; file < files; file++) add(0, source(file, 0));
  const bans = Array.from(
    { length: claims },
    (_, claim) => `- No shortcut ${claim}.\n  - forbid: \`shortcut${claim}(\` in \`src\`\n`,
  );
  add(0, put("CLAUDE.md", bans.join("")));

  // Of every twenty names, two go stale and two never existed. Each is written in its turn, over the first half of history.
  const notes = new Map<string, string>();
  let planted = 0;
  for (let name = 0; name < names; name++) {
    const [file, written] = [(name * 13) % files, Math.floor((name / names) * (commits / 2))];
    const doomed = `${folderOf(file)}/old${name}.ts`;
    const kinds = [doomed, `retired${name}()`, `dist/out${name}.js`, `Foreign${name}`];
    const text = kinds[name % 20] ?? (name % 2 ? `${folderOf(file)}/part${file}.ts` : `work${file}x${name % 40}()`);
    const note = `.claude/rules/topic${Math.floor(name / NAMES_IN_A_NOTE)}.md`;
    notes.set(note, `${notes.get(note) ?? ""}- Step ${name} goes through \`${text}\`.\n`);
    add(written, put(note, notes.get(note) ?? ""));
    if (name % 20 > 1) continue;
    add(written, put(doomed, `export function retired${name}() {}\n`));
    add(written + Math.floor(commits / 2), `D ${doomed}\n`);
    planted++;
  }

  const history = changes.map(
    (change, commit) =>
      `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1_700_000_000 + commit * 3600} +0000\ndata 4\nWork\n${change}`,
  );
  const git = (args: string[], input?: string): unknown => execFileSync("git", args, { cwd: root, env, input });
  git(["init", "-q", "-b", "main"]);
  git(["fast-import", "--quiet"], history.join("\n"));
  git(["reset", "-q", "--hard"]);
  return planted;
}
