import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { program } from "commander";
import { openLayer } from "../src/core/load/open-layer.ts";
import { CONTINUITY, isMemoryPath, SESSIONS } from "../src/core/model/layout.ts";
import { recall } from "../src/index.ts";

program
  .description(
    "Replays real tasks: asks recall a commit's subject at its parent, and looks for the facts that its log then named.",
  )
  .argument("<repository...>", "clones whose history has a memory layer")
  .parse();

/** A commit that changes code, with the session log that it adds, or that the next commit adds to memory alone. */
interface Task {
  commit: string;
  subject: string;
  paths: string[];
  logs: string[];
  loggedIn: string;
}

function tasksOf(git: (...args: string[]) => string): Task[] {
  const [start] = git("log", "--reverse", "--format=%H", "--", CONTINUITY).split("\n");
  return git("log", "--reverse", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H %s", `${start}..HEAD`)
    .split("\0")
    .map((record) => {
      const [heading = "", ...rows] = record.split("\n").filter(Boolean);
      const [commit = "", ...words] = heading.split(" ");
      const paths = rows.map((row) => row.slice(2)).filter((path) => !isMemoryPath(path));
      const logs = rows.filter((row) => row.startsWith(`A\t${SESSIONS}/`)).map((row) => row.slice(2));
      return { commit, subject: words.join(" "), paths, logs, loggedIn: commit };
    })
    .map((task, at, all) => {
      const next = all[at + 1];
      return task.logs.length === 0 && next?.paths.length === 0
        ? { ...task, logs: next.logs, loggedIn: next.commit }
        : task;
    })
    .filter(({ paths, logs }) => paths.length > 0 && logs.length > 0);
}

async function replay(repository: string, root: string): Promise<string> {
  execFileSync("git", ["clone", "-q", repository, root]);
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
  const found = { words: 0, wordsFirst: 0, paths: 0, pathsFirst: 0 };
  let [tasks, wanted, worse] = [0, 0, 0];
  for (const { commit, subject, paths, logs, loggedIn } of tasksOf(git)) {
    git("checkout", "-q", loggedIn);
    const written = (await openLayer({ root })).graph.layer.logs.filter(({ file }) => logs.includes(file));
    const named = new Set(
      written.flatMap(({ mentions, declarations }) => [...mentions, ...declarations.map(({ id }) => id)]),
    );
    git("checkout", "-q", `${commit}^`);
    const answer = (await openLayer({ root })).graph.live.filter(({ id }) => named.has(id)).map(({ id }) => id);
    if (answer.length === 0) continue;
    const hits = async (given: string[]): Promise<[all: number, first: number]> => {
      const isHit = (await recall({ root, words: subject, paths: given })).entries.map(({ id }) => answer.includes(id));
      return [isHit.filter(Boolean).length, isHit.slice(0, 5).filter(Boolean).length];
    };
    const [byWords, byPaths] = [await hits([]), await hits(paths)];
    found.words += byWords[0];
    found.wordsFirst += byWords[1];
    found.paths += byPaths[0];
    found.pathsFirst += byPaths[1];
    if (byPaths[0] < byWords[0]) worse++;
    tasks++;
    wanted += answer.length;
  }
  const shares = Object.values(found).map((count) => `${((100 * count) / wanted).toFixed(0)}%`);
  return `| ${[basename(repository), tasks, wanted, ...shares, worse].join(" | ")} |`;
}

console.log(
  "| Repository | Tasks | Facts named | Returned | In the first five | Returned with `--path` | In the first five | Tasks that `--path` made worse |",
);
console.log(`|${" --- |".repeat(8)}`);
for (const repository of program.args) {
  const root = mkdtempSync(join(tmpdir(), "memlint-recall-"));
  try {
    console.log(await replay(repository, root));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
