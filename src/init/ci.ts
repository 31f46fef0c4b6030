import { join, posix } from "node:path";
import { MemlintError } from "../core/model/errors.ts";
import { dependentFolder, upward } from "./packages.ts";
import { asking, joined, type Plan, type Workspace, writing } from "./plan.ts";
import { filled, guardName, shellWord } from "./template.ts";

export type Forge = "github" | "gitlab";

/** How a job gets memlint and starts it, from `folder` below the git root. */
interface Installation {
  folder: string;
  install: string[];
  binary: string;
}

export function planCi(workspace: Workspace, forge: Forge, from: string | undefined): Plan {
  const { top, folder, exists } = workspace;
  const source = from === undefined ? fromDependency(workspace) : fromGit(from);
  const enter = source.folder ? [`cd ${shellWord(`./${source.folder}`)}`] : [];
  const root = folder && ` --root ${shellWord(posix.relative(`/${source.folder}`, `/${folder}`) || ".")}`;
  // Not named `.yml`, since a formatter would read the blanks as YAML.
  const text = filled(workspace.template(`ci/${forge}.yml.in`), {
    name: folder ? JSON.stringify(`memlint ${folder}`) : "memlint",
    install: [...enter, ...source.install],
    enter,
    lint: `${source.binary} lint${root}`,
  });
  const create = (path: string): Plan => writing({ action: "create", file: join(top, path), text });
  if (forge === "gitlab" && !exists(join(top, ".gitlab-ci.yml"))) return create(".gitlab-ci.yml");

  const name = `${guardName(folder)}.yml`;
  const path = `${forge === "github" ? ".github/workflows" : ".gitlab/ci"}/${name}`;
  const isTaken = exists(join(top, path));
  if (forge === "github")
    return isTaken ? asking(`${path} does not lint this layer. Rename it, and run this again.`) : create(path);
  return joined([
    isTaken ? joined([]) : create(path),
    asking(
      "Add this to .gitlab-ci.yml. If it has no `test` stage, name another in the job:",
      "include:",
      `  - local: ${path}`,
    ),
  ]);
}

/** npm would read anything but a git URL as a name in its registry, where `memlint` is not this program. */
function fromGit(from: string): Installation {
  const url = from.replace(/^git@([\w.-]+):\/?/, "ssh://git@$1/").replace(/^(?=(?:https?|ssh|file):)/, "git+");
  if (!/^(?:git(?:\+(?:https?|ssh|file))?:\/\/|(?:github|gitlab|bitbucket):[\w.-]+\/)[\w@:/.+~#%=^-]+$/.test(url)) {
    throw new MemlintError(
      "--from takes the git URL of memlint's repository, such as https://HOST/OWNER/memlint.git#TAG.",
    );
  }
  if (/^git\+https?:\/\/[^/]*@|^[^/]*\/\/[^/]*:[^/]*@/.test(url)) {
    throw new MemlintError(
      "The URL of --from holds a login, which would be committed with the job. Give it without one.",
    );
  }
  return { folder: "", install: [`npm install --global --install-links ${shellWord(url)}`], binary: "memlint" };
}

const managers = [
  { lock: "package-lock.json", install: ["npm ci"] },
  { lock: "npm-shrinkwrap.json", install: ["npm ci"] },
  {
    lock: "pnpm-lock.yaml",
    install: ["corepack enable", "pnpm install --frozen-lockfile"],
    binary: "pnpm exec memlint",
  },
  { lock: "yarn.lock", install: ["corepack enable", "yarn install --frozen-lockfile"], binary: "yarn run memlint" },
];

function fromDependency(workspace: Workspace): Installation {
  const { top, exists } = workspace;
  const folder = dependentFolder(workspace);
  if (folder === undefined) {
    throw new MemlintError(
      "The job has to install memlint, and no package.json here depends on it. Add that dependency, or give --from GIT_URL.",
    );
  }
  const [manager] = upward(folder).flatMap((path) =>
    managers.filter(({ lock }) => exists(join(top, path, lock))).map((found) => ({ ...found, path })),
  );
  // In an npm workspace the binary may lie in any folder above. `--no` keeps npm from fetching one.
  const binary = (manager?.path ?? folder) === folder ? "node_modules/.bin/memlint" : "npm exec --no -- memlint";
  return { folder, install: manager?.install ?? ["npm install"], binary: manager?.binary ?? binary };
}
