import { stripVTControlCharacters } from "node:util";
import { normalized } from "../core/model/source.ts";
import { isPassword, isToken } from "../core/secrets/literal.ts";
import { findSensitive } from "../core/secrets/scan.ts";

/** Keeps credentials out of all that a run prints, stores or hands to the hook. */
export interface Mask {
  /** A command's output, without colours and without anything that looks like a credential. */
  output(text: string): Promise<string>;
  /** The same bytes, unless they hold a credential. */
  patch(bytes: Buffer): Promise<Buffer | string>;
  /** A copy of plain data without the credentials that the environment and the commands hold. */
  data<Data>(data: Data): Data;
  /** The name of an environment variable whose token is in the text. */
  variableIn(text: string): string | undefined;
}

const secretName = /token|secret|pass(?:w|phrase|$|_)|_pwd?$|key|credential|auth(?!or)|_pat$/i;

export async function maskFor(commands: string[], env: Record<string, string | undefined>): Promise<Mask> {
  // A token of an unknown provider has no shape to find it by, but its variable's name gives it away.
  const variables = Object.entries(env).flatMap(([name, value = ""]) =>
    secretName.test(name) && (isToken(value) || isPassword(value, "literal")) ? { name, value } : [],
  );
  const typed = normalized(commands.join("\n"));
  const inCommands = [...(await scanned(typed)).matchAll(/•+/g)].map(({ 0: dots, index }) =>
    typed.slice(index, index + dots.length),
  );
  const values = [...variables.map(({ value }) => value), ...inCommands].sort((a, b) => b.length - a.length);
  const hidden = (text: string): string =>
    values.reduce((result, value) => result.replaceAll(value, "•".repeat(value.length)), text);

  return {
    // Colours go first: a code just before a token would hide the start of the word.
    output: (text) => scanned(hidden(normalized(stripVTControlCharacters(text)))),
    async patch(bytes) {
      const plain = stripVTControlCharacters(bytes.toString());
      const masked = await scanned(hidden(plain));
      return masked === plain ? bytes : masked;
    },
    data: (data) => JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? hidden(value) : value))),
    variableIn: (text) => variables.find(({ value }) => isToken(value, 16) && text.includes(value))?.name,
  };
}

async function scanned(text: string): Promise<string> {
  return (await findSensitive(text, { credentialsOnly: true })).masked;
}
