/** Writes the source files that a layer's facts name, and the claims that they make about them. */
import { visionId } from "./history.ts";
import { nouns, verbs } from "./prose.ts";
import type { Random } from "./random.ts";

const PATH = /`((?:src|test|docs|deploy)\/\w+\/\w+\.\w+)`/g;
const SYMBOL = /`([a-z]+(?:_[a-z]+|[A-Z][a-z]+))(?:\(\))?`/g;

/** The rest never existed, like the examples and the names from other projects that real notes hold. */
const SHARE_THAT_EXISTS = 0.85;

export function sourcePath(number: number): string {
  return `src/area${Math.floor(number / 20)}/part${number}.ts`;
}

/** `count` source files of about 2.5 KB, and one for each path in `notes` that is to exist. One in ten has a tag. */
export function codeFor({ chance, pick }: Random, notes: string, count: number): Record<string, string> {
  const named = (pattern: RegExp): string[] =>
    [...new Set(Array.from(notes.matchAll(pattern), ([, name = ""]) => name))].filter(() => chance(SHARE_THAT_EXISTS));
  const definition = (name: string): string =>
    `export function ${name}(order: Order): number {\n  return order.${pick(nouns)} * 2;\n}\n`;
  const sources = Array.from({ length: count }, (_, number) => [
    `${number % 10 === 0 ? `// serves: ${visionId}\n` : ""}export const LIMIT_${number} = ${number};\n`,
    ...Array.from({ length: 30 }, (_, at) => definition(`${pick(verbs)}Step${number}x${at}`)),
  ]);
  for (const name of named(SYMBOL)) pick(sources).push(definition(name));
  return Object.fromEntries([
    ...sources.map((parts, number) => [sourcePath(number), parts.join("\n")]),
    ...named(PATH).map((path) => [path, `-- ${pick(verbs)} the ${pick(nouns)}\n`]),
  ]);
}

/** Gives each invariant a claim that holds: a literal over all the code, an expression over it, or a value in one folder. */
export function withClaims(continuity: string): string {
  let number = 0;
  return continuity.replace(/^(?= {2}<!-- id: .* tier: core)/gm, () => {
    const forms = [
      `forbid: \`legacyCall${number}(\` in \`src/**\``,
      `forbid: \`/\\bold${number}\\.(get|put)\\(/\` in \`src/**/*.ts\``,
      `require: \`LIMIT_${number % 20} = \` in \`src/area0\``,
    ];
    return `  - ${forms[number++ % forms.length]}\n`;
  });
}
