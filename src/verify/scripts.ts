import { posix } from "node:path";

const interpreter = /^(?:(?:ba|da|z)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|bats)$/;
const launcher =
  /^(?:\w+=.*|env|exec|time|timeout|nice|npx|uv|poetry|pipenv|pdm|command|if|then|else|do|while|!|\{|-.*|[\d.]+[smh]?)$/;
const packageManager = /^(?:npm|pnpm|yarn|bun)$/;
/** Interpreter flags after which no script is run: inline code, a module, or a syntax check of the code itself. */
const noScript = /^(?:-[cemnp]|--(?:eval|print|check))$/;
/** Interpreter flags whose value is a script too, with the main one still to come. */
const preload = /^(?:-r|--(?:require|import|loader))$/;
const runnerCall = /^(?:vitest|jest|pytest|node .*--test|python\S* .*-m (?:pytest|unittest)|(?:go|cargo) test)\b/;
const redirection = /(?<!2)>|\||\$\(|`/;
const taskFiles = new Map([
  ["make", ["GNUmakefile", "makefile", "Makefile"]],
  ["just", ["justfile", "Justfile", ".justfile"]],
]);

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

/** The `scripts` of the `package.json` in a folder. */
export type PackageScripts = (folder: string) => Record<string, unknown>;

/** A program that a command starts, in the folder where it does. */
interface Call {
  program: string;
  args: string[];
  folder: string;
}

/** The programs that a command starts, also by way of `sh -c` and package scripts. */
function callsOf(command: string, start: string, packageScripts: PackageScripts, followed = new Set<string>()): Call[] {
  const calls: Call[] = [];
  let folder = start;
  const follow = (inner: unknown): void => {
    const key = `${folder}\0${inner}`;
    if (typeof inner !== "string" || followed.has(key)) return;
    calls.push(...callsOf(inner, folder, packageScripts, followed.add(key)));
  };

  for (const words of shellWords(command)) {
    const first = words.findIndex((word, index) => !launcher.test(word) && !(word === "run" && index > 0));
    const [program = "", ...args] = first < 0 ? [] : words.slice(first);
    const name = posix.basename(program);
    const [operand] = args.filter((word) => !/^(?:-.*|run|run-script)$/.test(word));
    calls.push({ program, args, folder });
    if (name === "cd" && operand) folder = pathFrom(folder, operand);
    if (name.endsWith("sh") && args[0] === "-c") follow(args[1]);
    if (packageManager.test(name)) {
      const script = operand === "t" ? "test" : operand;
      for (const stage of ["pre", "", "post"]) follow(packageScripts(folder)[`${stage}${script}`]);
    }
  }
  return calls;
}

/**
 * The files that a command runs as programs. A file that it only reads is not among them: in `grep -q ok src/a.txt`
 * that is the file to repair.
 */
export function scriptsNamedBy(command: string, start: string, packageScripts: PackageScripts = () => ({})): string[] {
  return callsOf(command, start, packageScripts).flatMap(({ program, args, folder }) => {
    const name = posix.basename(program);
    return [
      ...(program.includes("/") ? [program] : []),
      ...(taskFiles.get(name) ?? []),
      ...(interpreter.test(name) ? interpreted(name, args) : []),
    ].map((path) => pathFrom(folder, path));
  });
}

/** Whether a command starts a test runner and leaves its output alone, so that a summary is sure to be seen. */
export function showsRunner(command: string, start: string, packageScripts: PackageScripts): boolean {
  let isRedirected = redirection.test(command);
  const watched: PackageScripts = (folder) => {
    const scripts = packageScripts(folder);
    isRedirected ||= Object.entries(scripts).some(
      ([name, text]) => name.includes("test") && redirection.test(String(text)),
    );
    return scripts;
  };
  const calls = callsOf(command, start, watched);
  return (
    !isRedirected && calls.some(({ program, args }) => runnerCall.test([posix.basename(program), ...args].join(" ")))
  );
}

function pathFrom(folder: string, path: string): string {
  return posix.isAbsolute(path) ? path : posix.join(folder, path);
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
