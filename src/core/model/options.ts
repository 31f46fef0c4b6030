/** One option of a command or of the configuration. The flag, the MCP parameter and the library's type are made from it. */
export interface Option {
  /**
   * `words` is a text that the command line takes without quotes, and `command` one that it refuses to take twice.
   * `ids` are texts that it also splits at commas. A list is the choices.
   */
  type: "flag" | "text" | "words" | "command" | "texts" | "ids" | "count" | "number" | readonly string[];
  help: string;
  required?: true;
  /** The smallest count. 1 by default. */
  least?: number;
  /** How the command line takes it, if not as `--its-name`: a flag such as `--path <path>`, or an argument such as `<id>`. */
  usage?: string;
  /** The heading that it and the following options stand under in `--help`. */
  heading?: string;
  /** The options that the command line refuses beside it. */
  conflicts?: readonly string[];
  /** The MCP tool does not offer it. */
  local?: true;
}

export type OptionTable = Record<string, Option>;

interface Types {
  flag: boolean;
  text: string;
  words: string;
  command: string;
  texts: string[];
  ids: string[];
  count: number;
  number: number;
}

type ValueOf<Type> = Type extends keyof Types ? Types[Type] : Type extends readonly (infer Choice)[] ? Choice : never;

/** What a caller gives for a table of options. */
export type ValuesOf<Table extends OptionTable> = {
  -readonly [Key in keyof Table as Table[Key] extends { required: true } ? Key : never]: ValueOf<Table[Key]["type"]>;
} & { -readonly [Key in keyof Table]?: ValueOf<Table[Key]["type"]> };
