import type { Sensitive } from "../model/sensitive.ts";
import { assignedSecrets, type FileKind, reversedPairs } from "./assignments.ts";
import { sessionCookies } from "./cookies.ts";
import { logins } from "./logins.ts";
import { personalData } from "./personal.ts";
import { privateKeys } from "./private-keys.ts";
import type { Span } from "./span.ts";
import { tokens } from "./tokens.ts";

export interface ScanOptions {
  /** Leave personal data alone. */
  credentialsOnly?: boolean;
  /** In a YAML, INI or similar file, a bare word after `password:` is a value, never prose. */
  path?: string;
}

export interface SecretScan {
  /** The text with each character of a value replaced by "•": the same length and the same lines. */
  masked: string;
  /** In text order, one for each value that is not waived. */
  found: Sensitive[];
}

type Value = Span & Pick<Sensitive, "category">;

const waiver = "lint:allow-secret-material";

/** `text` has no byte order mark, and only `\n` ends its lines. */
export async function findSensitive(
  text: string,
  { credentialsOnly, path = "" }: ScanOptions = {},
): Promise<SecretScan> {
  // Text pasted from a web page or a chat has no-break spaces.
  const plain = text.replaceAll("\u00a0", " ");
  // The most specific kind comes first, and names a value that several of them find.
  const credentials = [
    ...privateKeys(plain),
    ...(await tokens(plain)),
    ...logins(plain),
    ...sessionCookies(plain),
    ...assignedSecrets(plain, kindOfFile(path)),
    ...reversedPairs(plain),
  ];
  const values = merged([
    ...credentials.map((span): Value => ({ ...span, category: "credential" })),
    ...(credentialsOnly ? [] : personalData(plain)).map((span): Value => ({ ...span, category: "personal" })),
  ]);
  return { masked: masked(text, values), found: located(text, values) };
}

function kindOfFile(path: string): FileKind {
  const isTranslated = /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?)\/|(?:^|\/)messages[_.][^/]*$/i.test(path);
  if (isTranslated && !path.endsWith(".md")) return "translations";
  return /\.(?:ya?ml|ini|properties|cfg|conf)$|(?:^|\/)\.env[^/]*$/.test(path) ? "configuration" : "other";
}

/** Overlapping spans become one, so that no part of either stays visible. */
function merged(values: Value[]): Value[] {
  const result: Value[] = [];
  for (const value of values.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (!last || value.start >= last.end) {
      result.push(value);
      continue;
    }
    // The end of a password in a URL, and the host after it, look like an e-mail address.
    if (last.category === "credential" && value.category === "personal") continue;
    last.end = Math.max(last.end, value.end);
    if (last.category === "personal") Object.assign(last, { category: value.category, kind: value.kind });
  }
  return result;
}

function masked(text: string, values: Value[]): string {
  let result = "";
  for (const { start, end } of values) {
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\n]/g, "•");
  }
  return result + text.slice(result.length);
}

function located(text: string, values: Value[]): Sensitive[] {
  const found: Sensitive[] = [];
  let line = 0;
  let lineStart = 0;
  let nextLine = 0;
  let isWaived = false;
  for (const { start, end, category, kind } of values) {
    if (start >= nextLine) {
      for (; start >= nextLine; line++) {
        lineStart = nextLine;
        nextLine = text.indexOf("\n", lineStart) + 1 || text.length;
      }
      isWaived = text.slice(lineStart, nextLine).includes(waiver);
    }
    if (!isWaived) found.push({ category, kind, line, column: start - lineStart + 1, length: end - start });
  }
  return found;
}
