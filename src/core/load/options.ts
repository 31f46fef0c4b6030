export interface LayerOptions {
  /** The folder that holds `memory/`. By default the nearest one from the current folder upward. */
  root?: string;
  /** `false` neither reads nor writes the cache. */
  cache?: boolean;
}

export interface WriteOptions extends LayerOptions {
  /** Work out the diff, and write nothing. */
  dryRun?: boolean;
  /** The time to write into footers and log names. */
  now?: Date;
  /** The name of the agent that calls, as an MCP client gives it. With one, no gate can be closed, retired or reworded. */
  client?: string;
}
