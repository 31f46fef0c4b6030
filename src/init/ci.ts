import { join } from "node:path";
import { installationFor } from "./ci-install.ts";
import { asking, joined, type Plan, type Workspace, writing } from "./plan.ts";
import { filled, guardName, shellWord } from "./template.ts";

export type Forge = "github" | "gitlab";

const PIPELINE = ".gitlab-ci.yml";

/**
 * Without this, a job that asks for merge request pipelines gets one to itself, beside the branch's. GitLab would then
 * let a merge request in on that job alone.
 */
const ONE_PIPELINE = [
  "workflow:",
  "  rules:",
  "    # A branch with an open merge request gets one pipeline, the merge request's.",
  '    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"',
  "      when: never",
  "    - when: always",
];

export function planCi(workspace: Workspace, forge: Forge, from: string | undefined): Plan {
  const { folder } = workspace;
  const { commands, tarball } = installationFor(workspace, from);
  // Not named `.yml`, since a formatter would read the blanks as YAML.
  const job = filled(workspace.template(`ci/${forge}.yml.in`), {
    name: folder ? JSON.stringify(`memlint ${folder}`) : "memlint",
    install: commands,
    lint: `memlint lint${folder && ` --root ${shellWord(folder)}`}`,
  });
  const plan = forge === "github" ? planWorkflow(workspace, job) : planPipeline(workspace, job);
  return tarball === undefined ? plan : joined([plan, planTarball(workspace, tarball)]);
}

function planWorkflow({ top, folder, exists }: Workspace, text: string): Plan {
  const path = `.github/workflows/${guardName(folder)}.yml`;
  const file = join(top, path);
  return exists(file)
    ? asking(`${path} does not lint this layer. Rename it, and run this again.`)
    : writing({ action: "create", file, text });
}

function planPipeline({ top, folder, exists, read }: Workspace, job: string): Plan {
  const pipeline = join(top, PIPELINE);
  if (!exists(pipeline))
    return writing({ action: "create", file: pipeline, text: `${job}\n${ONE_PIPELINE.join("\n")}\n` });

  const path = `.gitlab/ci/${guardName(folder)}.yml`;
  const file = join(top, path);
  const choosesPipelines = /^\uFEFF?workflow:|^[^#\n]*(?:merge_request|CI_MERGE_REQUEST)/m.test(read(pipeline) ?? "");
  const include = ["include:", `  - local: ${path}`];
  const message = `Add this to ${PIPELINE}. If it has no \`test\` stage, name another in the job`;
  return joined([
    exists(file) ? joined([]) : writing({ action: "create", file, text: job }),
    choosesPipelines
      ? asking(`${message}:`, ...include)
      : asking(
          `${message}. \`workflow\` keeps your other jobs in a merge request's pipeline, except those limited to branches:`,
          ...include,
          ...ONE_PIPELINE,
        ),
  ]);
}

/** The job has only what git has. Many a `.gitignore` lists `*.tgz`. */
function planTarball({ top, exists, isIgnored }: Workspace, path: string): Plan {
  if (/^(?:\.\.\/|\/|~\/)/.test(path)) {
    return asking(
      `The job installs ${path}, which is outside the repository. Commit a tarball of memlint, and name that instead.`,
    );
  }
  if (!exists(join(top, path))) return asking(`The job installs ${path}, which is missing. Add it, and commit it.`);
  if (!isIgnored(path)) return joined([]);
  return asking(`The job installs ${path}, which git ignores. From the git root:`, `git add -f ${shellWord(path)}`);
}
