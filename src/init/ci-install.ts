import { posix, relative, resolve, sep } from "node:path";
import { MemlintError } from "../core/model/errors.ts";
import { type Dependency, findDependency } from "./packages.ts";
import type { Workspace } from "./plan.ts";
import { shellWord } from "./template.ts";

/** How a CI job gets memlint, and nothing else of the project. */
export interface Installation {
  /** Shell lines that start and end at the git root, and put `memlint` on the `PATH`. */
  commands: string[];
  /** The file that they install, from the git root, unless they install from a URL. */
  tarball?: string;
}

/** Without `--install-links`, npm links to a temporary clone of a git URL. From version 12 it needs the approvals. */
const INSTALL = "npm install --global --install-links --allow-git=all --allow-remote=all";

const SOURCES = "the path or URL of memlint's tarball (.tgz), or a git URL such as https://HOST/OWNER/memlint.git#TAG";

export function installationFor(workspace: Workspace, from: string | undefined): Installation {
  if (from !== undefined) return isUrl(from) && !isTarball(from, "file:") ? fromUrl(from) : fromPath(workspace, from);
  const dependency = findDependency(workspace);
  if (dependency) return fromDependency(dependency);
  throw new MemlintError(
    `The job has to install memlint, and no package.json here depends on it. Add that dependency, or give --from ${SOURCES}.`,
  );
}

function isUrl(source: string): boolean {
  return /:\/\/|^(?:git[^:/]*|bitbucket):/.test(source);
}

function isTarball(source: string, start = ""): boolean {
  return source.startsWith(start) && /\.(?:tgz|tar\.gz)$/.test(source);
}

/** npm would read anything but a path or a URL as a name in its registry, where `memlint` is not this program. */
function fromPath({ top }: Workspace, from: string): Installation {
  if (!isTarball(from)) throw new MemlintError(`--from takes ${SOURCES}.`);
  // GitHub and GitLab expand `${{` and `$[[` before the shell sees any quotes, and npm reads a path as a URL.
  if (/\p{Cc}|\$\{\{|\$\[\[|[#%?]/u.test(from))
    throw new MemlintError(`The path ${JSON.stringify(from)} cannot be named safely in a job. Rename it.`);
  const tarball = relative(top, resolve(from.replace(/^file:(?:\/\/)?/, "")))
    .split(sep)
    .join("/");
  return { commands: [`${INSTALL} ${shellWord(`./${tarball}`)}`], tarball };
}

function fromUrl(from: string): Installation {
  const url = /^https?:/.test(from) && isTarball(from.replace(/\?.*/, "")) ? from : asGitUrl(from);
  const isPlain =
    /^(?:https?:\/\/|git(?:\+(?:https?|ssh|file))?:\/\/|(?:github|gitlab|bitbucket):[\w.-]+\/)[\w@:/.+~#%=^?&-]+$/;
  if (!isPlain.test(url)) throw new MemlintError(`--from takes ${SOURCES}.`);
  const login = /^(?:git\+)?https?:\/\/[^/]*@|^[^/]*\/\/[^/]*:[^/]*@|[?&][\w-]*(?:token|key|sig|secret|password)/i;
  if (login.test(url)) {
    throw new MemlintError(
      "The URL of --from holds a login, which would be committed with the job. Give it without one.",
    );
  }
  return { commands: [`${INSTALL} ${shellWord(url)}`] };
}

function asGitUrl(url: string): string {
  return url.replace(/^git@([\w.-]+):\/?/, "ssh://git@$1/").replace(/^(?=(?:https?|ssh|file):)/, "git+");
}

/** The job reads `package.json` each time, so that it follows an upgrade and uses the version that the hook does. */
function fromDependency({ folder, section, source }: Dependency): Installation {
  if (!isUrl(source) && !isTarball(source) && !source.startsWith("file:")) {
    throw new MemlintError(
      `${posix.join(folder, "package.json")} gives no path or URL for memlint, and the job asks no registry for that name. Give --from ${SOURCES}.`,
    );
  }
  const install = [
    `source=$(node -p 'require("./package.json").${section}.memlint')`,
    'case "$source" in',
    '  http*.git | http*.git#*) source="git+$source" ;;',
    "  *://* | git*:* | bitbucket:* | file:*) ;;",
    '  *.tgz | *.tar.gz) source="file:$source" ;;',
    '  *) echo "package.json must give a path or a URL for memlint. In a registry, that name may be another program." >&2; exit 2 ;;',
    "esac",
    `${INSTALL} "$source"`,
  ];
  const commands = folder ? [`cd ${shellWord(`./${folder}`)}`, ...install, 'cd "$OLDPWD"'] : install;
  if (isUrl(source)) return { commands };
  const path = source.replace(/^file:/, "");
  return { commands, tarball: /^[/~]/.test(path) ? path : posix.join(folder, path) };
}
