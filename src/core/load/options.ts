export interface LayerOptions {
  /** The folder that holds `memory/`. By default the nearest one from the current folder upward. */
  root?: string;
  /** `false` neither reads nor writes the cache. */
  cache?: boolean;
}

export interface LintOptions extends LayerOptions {
  /** Only these rules or families. */
  rules?: string[];
  /** Lint what would be committed. */
  staged?: boolean;
  /** Lint a branch: `[BASE]`, `[BASE, HEAD]` or `["BASE..HEAD"]`. */
  range?: string[];
  /** Texts to use in place of what is on disk, by path relative to the root. */
  unsaved?: Record<string, string>;
}

export interface WriteOptions extends LayerOptions {
  /** Work out the diff, and write nothing. */
  dryRun?: boolean;
  /** The time to write into footers and log names. */
  now?: Date;
}
