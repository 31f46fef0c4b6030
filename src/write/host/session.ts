import { tryGit } from "../../core/host/git.ts";
import type { Repository } from "../../core/host/repository.ts";
import { CONTINUITY, nameOfLog, roleOf } from "../../core/model/layout.ts";

const MOST_COMMITS = 100;

/**
 * The commit that this session started from, if it has made commits: the newest one that wrote a session's log,
 * started the layer, or is someone else's. A merge brings in the logs of other sessions, so those do not count.
 */
export function sessionStart({ top, prefix }: Repository, endsSession: (log: string) => boolean): string | undefined {
  const history = tryGit(top, [
    ...[
      "log",
      "--first-parent",
      "--no-show-signature",
      `--max-count=${MOST_COMMITS}`,
      "--format=%x01%H %P%x02%ae%x02%ce%x02",
    ],
    ...["--name-status", "--no-renames", "--root", "-z", "--", `:(literal)${prefix}memory`],
  ]);
  const commits = history.stdout.toString().split("\x01").slice(1);
  let identity: string | undefined;
  const start = commits.findIndex((commit) => {
    const [hashes = "", author, committer, changes = ""] = commit.split("\x02");
    const isMerge = hashes.trim().split(" ").length > 2;
    const added = isMerge
      ? []
      : [...changes.matchAll(/(?:\0|\n)A\0([^\0]+)/g)].map(([, path = ""]) => path.slice(prefix.length));
    if (added.some((path) => path === CONTINUITY || (roleOf(path) === "log" && endsSession(nameOfLog(path)))))
      return true;
    identity ??= /<(.*)>/.exec(tryGit(top, ["var", "GIT_AUTHOR_IDENT"]).stdout.toString())?.[1] ?? "";
    return identity !== "" && identity !== author && identity !== committer;
  });
  return start > 0 ? commits[start]?.split(" ", 1)[0] : undefined;
}

/** The variables by which coding agents make themselves known to the programs that they run. */
const AGENTS = {
  CLAUDECODE: "Claude Code",
  GEMINI_CLI: "Gemini CLI",
  CURSOR_AGENT: "Cursor",
  CODEX_SANDBOX: "Codex",
  CODEX_THREAD_ID: "Codex",
};

export function runningAgent(): string | undefined {
  return Object.entries(AGENTS).find(([variable]) => process.env[variable])?.[1];
}
