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
