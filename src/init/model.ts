/** What runs before a commit in one clone. */
export interface Hooks {
  /** Who looks after the pre-commit hook. `fragments` is a `pre-commit.d` folder, and `shared` lies outside the repository. */
  owner: "nobody" | "memlint" | "husky" | "fragments" | "lefthook" | "pre-commit" | "shared" | "other";
  /** Where that owner keeps its commands, as an absolute path. */
  file: string;
  /** Whether git has a pre-commit hook that it will run. */
  isActive: boolean;
  /** Whether a commit runs memlint on this layer. */
  guarded: boolean;
  /** The hook that git runs before it commits a merge without conflicts, and whether that runs memlint on this layer. */
  merge: { file: string; guarded: boolean };
}

/** How one clone merges files. */
export interface MergeSettings {
  /** The clone's own attributes and configuration, as absolute paths. */
  attributesFile: string;
  configFile: string;
  /** The `merge` attribute of each pattern that was asked about. */
  attributes: Map<string, string>;
  /** The command of each merge driver, by its name. */
  drivers: Map<string, string>;
}

/** What `init` leaves to a person, with any lines to paste. */
export interface Step {
  message: string;
  lines: string[];
}

export interface InitResult {
  version: 1;
  /** False with `--dry-run`. */
  applied: boolean;
  files: { action: "create" | "extend"; file: string }[];
  steps: Step[];
}
