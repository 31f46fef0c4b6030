export type Environment = Record<string, string | undefined>;

/** Git sets these for its hooks. They would lead every git command to the user's repository. */
const repositoryVariables = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_PREFIX",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_QUARANTINE_PATH",
];

const withheld = [
  ...repositoryVariables,
  // From an outer run.
  ...["MEMLINT_FEEDBACK", "MEMLINT_ATTEMPT", "MEMLINT_CANDIDATE", "MEMLINT_DIFF"],
  // npm's copy of the command line would show the holdout to the hook.
  "npm_lifecycle_script",
  // These name the user's folders.
  ...["npm_config_local_prefix", "npm_package_json", "INIT_CWD", "OLDPWD"],
  // Inside another `node --test`, this makes the runner skip its files and exit with 0.
  "NODE_TEST_CONTEXT",
];

export function inheritedEnvironment(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.includes(name)));
}

const pathVariables = ["PATH", "NODE_PATH", "PYTHONPATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"];
const outputVariables = ["CARGO_TARGET_DIR", "GOBIN", "GOCACHE", "PYTHONPYCACHEPREFIX", "UV_CACHE_DIR"];

/**
 * An activated virtual environment, `npm run` or direnv puts the user's folders in variables. `moved` gives the
 * checkout's path for each. A folder that a tool writes to moves even if the checkout lacks it.
 */
export function commandEnvironment(moved: (path: string, isOutput: boolean) => string): Environment {
  const env = inheritedEnvironment();
  for (const name of pathVariables)
    env[name] &&= env[name]
      .split(":")
      .map((path) => moved(path, false))
      .join(":");
  for (const name of outputVariables) env[name] &&= moved(env[name], true);
  return env;
}

let outerRepository: Environment = {};
let borrowers = 0;

/** For memlint's own reading of a checkout, which runs git with this process's environment. */
export async function withoutOuterRepository<Result>(work: () => Promise<Result>): Promise<Result> {
  if (borrowers++ === 0) {
    outerRepository = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => repositoryVariables.includes(name)),
    );
    for (const name of repositoryVariables) delete process.env[name];
  }
  try {
    return await work();
  } finally {
    if (--borrowers === 0) Object.assign(process.env, outerRepository);
  }
}
