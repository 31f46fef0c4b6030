import { matches } from "../model/patterns.ts";

export interface ScriptCall {
  /** Whose manifest must define it. */
  runner: "npm" | "make" | "just";
  script: string;
  offset: number;
}

/** The package managers all read `package.json`. npm and bun need `run`, while the others take a bare script too. */
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
const RUN = ["run", "run-script"];
const NPM_SHORTHANDS = ["test", "start", "stop", "restart"];
/** Commands of pnpm and yarn that work with or without a script of that name. */
const BUILT_IN = ["add", "audit", "install", "link", "pack", "publish", "remove", "update", "upgrade", "version"];
const OPTIONS_WITH_VALUE = [
  "-C",
  "-F",
  "-f",
  "-w",
  "--cwd",
  "--dir",
  "--filter",
  "--prefix",
  "--workspace",
  "workspace",
];
const WRAPPERS = ["$", ">", "%", "env", "sudo", "time"];

/** The package scripts and targets that a line of shell runs. */
export function scriptCalls(line: string): ScriptCall[] {
  if (!/\b(?:p?npm|yarn|bun|make|just)\s/.test(line)) return [];
  // The words of a quoted value, as in `make migration m="Add a migration"`, are no targets.
  const unquoted = line.replace(/(?<==)(?:"[^"]*"|'[^']*')/g, ({ length }) => "x".repeat(length));
  return matches(/[^;&|()]+/g, unquoted.replace(/(?:^|\s)#.*/, "")).flatMap((command) => {
    const words = matches(/\S+/g, command[0])
      .map(({ 0: word, index }) => ({ word, offset: command.index + index }))
      .filter(({ word }, at, all) => !isSetting(word) && !OPTIONS_WITH_VALUE.includes(all[at - 1]?.word ?? ""));
    const [program, ...operands] = words.slice(words.findIndex(({ word }) => !WRAPPERS.includes(word)));
    const runner = PACKAGE_MANAGERS.includes(program?.word ?? "") ? "npm" : program?.word;
    if (runner !== "npm" && runner !== "make" && runner !== "just") return [];
    const called = runner === "npm" ? packageScript(program?.word ?? "", operands) : operands;
    return called
      .slice(0, runner === "make" ? undefined : 1)
      .filter(({ word }) => /^\w[\w:./-]*$/.test(word))
      .map(({ word, offset }): ScriptCall => ({ runner, script: word, offset }));
  });
}

/** An option, or a variable that is set for the command. */
function isSetting(word: string): boolean {
  return word.startsWith("-") || word.includes("=") || word === "workspace";
}

function packageScript<Word extends { word: string }>(manager: string, operands: Word[]): Word[] {
  const first = operands[0]?.word ?? "";
  if (RUN.includes(first)) return operands.slice(1);
  const isScript = manager === "npm" ? NPM_SHORTHANDS.includes(first) : manager !== "bun" && !BUILT_IN.includes(first);
  return isScript ? operands : [];
}
