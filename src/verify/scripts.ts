import { posix } from "node:path";

const interpreter = /^(?:(?:ba|da|z)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|bats)$/;
const launcher = /^(?:\w+=.*|env|exec|time|timeout|nice|npx|command|if|then|else|do|while|!|\{|-.*|[\d.]+[smh]?)$/;
const packageManager = /^(?:npm|pnpm|yarn|bun)$/;
/** Interpreter flags after which no script is run: inline code, a module, or a syntax check of the code itself. */
const noScript = /^(?:-[cemnp]|--(?:eval|print|check))$/;
const preload = /^(?:-r|--(?:require|import|loader))$/;

/** The simple commands of a shell string, each as its words without quotes. Nothing is expanded. */
export function shellWords(command: string): string[][] {
  const commands: string[][] = [[]];
  const tokens = /\d*[<>]+&?\s*[^\s;&|()]*|[;&|()\n]+|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()<>'"\\])+/g;
  for (const [token] of command.matchAll(tokens)) {
    if (/^[;&|()\n]/.test(token)) commands.push([]);
    else if (!/^\d*[<>]/.test(token))
      commands.at(-1)?.push(token.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/g, "$1$2$3"));
  }
  return commands.filter((words) => words.length > 0);
}

/**
 * The files that a command runs as programs, also by way of package scripts. A file that it only reads is not among
 * them: in `grep -q ok src/a.txt` that is the file to repair.
 */
export function scriptsNamedBy(
  command: string,
  folder: string,
  packageScripts: (folder: string) => Record<string, unknown> = () => ({}),
  followed = new Set<string>(),
): string[] {
  const scripts: string[] = [];
  let here = folder;
  const at = (path: string): string => (posix.isAbsolute(path) ? path : posix.join(here, path));
  const follow = (inner: unknown): void => {
    const key = `${here}\0${inner}`;
    if (typeof inner !== "string" || followed.has(key)) return;
    scripts.push(...scriptsNamedBy(inner, here, packageScripts, followed.add(key)));
  };

  for (const words of shellWords(command)) {
    const start = words.findIndex((word) => !launcher.test(word));
    const [program = "", ...args] = start < 0 ? [] : words.slice(start);
    const name = posix.basename(program);
    const operands = args.filter((word) => !/^(?:-.*|run|run-script)$/.test(word));
    if (program.includes("/")) scripts.push(at(program));
    if (name === "cd" && operands[0]) here = at(operands[0]);
    if (name === "make") scripts.push(...["GNUmakefile", "makefile", "Makefile"].map(at));
    if (packageManager.test(name)) {
      const script = operands[0] === "t" ? "test" : operands[0];
      for (const stage of ["pre", "", "post"]) follow(packageScripts(here)[`${stage}${script}`]);
    }
    if (name.endsWith("sh") && args[0] === "-c") follow(args[1]);
    else if (interpreter.test(name)) scripts.push(...interpreted(name, args).map(at));
  }
  return scripts;
}

function interpreted(name: string, args: string[]): string[] {
  const scripts: string[] = [];
  for (const [index, word] of args.entries()) {
    // For a shell, -e only means "stop at an error".
    if (noScript.test(word) && !(name.endsWith("sh") && word === "-e")) break;
    if (word.startsWith("-") || word === "run") continue;
    scripts.push(word);
    if (!preload.test(args[index - 1] ?? "")) break;
  }
  return scripts;
}
