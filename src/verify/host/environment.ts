export type Environment = Record<string, string | undefined>;

/** These lead to the user's repository or to an outer run. npm's copy of the command line would show the holdout. */
const withheld =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH)|MEMLINT_(?:FEEDBACK|ATTEMPT|CANDIDATE|DIFF)|npm_(?:lifecycle_script|config_local_prefix|package_json)|INIT_CWD|OLDPWD)$/;

export function inheritedEnvironment(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.test(name)));
}

/** An activated virtual environment, or `npm run`, puts the user's folders on the search paths. `moved` replaces each. */
export function commandEnvironment(moved: (path: string) => string): Environment {
  const env = inheritedEnvironment();
  for (const name of ["PATH", "NODE_PATH", "PYTHONPATH", "VIRTUAL_ENV"]) {
    env[name] &&= env[name].split(":").map(moved).join(":");
  }
  return env;
}
