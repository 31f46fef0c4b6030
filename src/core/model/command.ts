import type { OptionTable } from "./options.ts";
import type { Colors } from "./terminal.ts";

export interface Tool {
  access: "reads" | "adds" | "changes";
  description: string;
  /** Where an answer is too long, its lists keep the items with the lowest rank. By default they keep their first. */
  rank?(item: Record<string, unknown>): number;
}

/** All that the command line, the MCP server and the library need to know of a job. */
export interface Command<Options = never, Result extends object = object> {
  name: string;
  /** Its line in `--help`. Without one, the command line does not have it. */
  summary?: string;
  /** Without this, the MCP server does not offer it. */
  tool?: Tool;
  options: OptionTable;
  /** The values of `--format`, the default first. `text` and `json` if not given. */
  formats?: string[];
  /** It loads its code with `await import()`, so that each command pays only for its own. */
  run(options: Options): Promise<Result>;
  /** The result in every format but `json` and `html`. */
  render?(result: Result, view: { format: string; colors: Colors }, options: Options): string | Promise<string>;
  /** Remarks for stderr, beside what `render` gives. */
  notes?(result: Result): string[];
  /** For `--format json`, where indenting the result will not do. */
  json?(result: Result): Promise<string>;
  /** Takes the place of `run` for `--format html`, since a page shows more than the result holds. */
  page?(options: Options): Promise<{ html: string; result?: Result }>;
}

export type CommandFunction<Options, Result extends object> = ((
  ...options: Partial<Options> extends Options ? [options?: Options] : [options: Options]
) => Promise<Result>) & { declaration: Command<Options, Result> };

/** Makes the function that the library exports. The other front ends read its `declaration`. */
export function defineCommand<Options, Result extends object>(
  declaration: Command<Options, Result>,
): CommandFunction<Options, Result> {
  return Object.assign((options = {} as Options) => declaration.run(options), { declaration });
}
