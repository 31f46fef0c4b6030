import { matchAt, matches } from "../model/patterns.ts";
import { unspacedScripts } from "./harmless.ts";
import { isPassphrase, isPassword, isToken, type ValueContext } from "./literal.ts";
import { type Span, spanOf } from "./span.ts";

/**
 * How a password-like key ends. `token_url` and `max_tokens` end in something else.
 * What the key is for may follow. That is only looked ahead at, since it may hold a key itself.
 */
const keyEnd =
  /(pass(?:wor[dt]|wd|phrase)?|пароль|contraseña|密[码碼]|パスワード|비밀번호|pwd|p(?<=_p)(?:w|at)|secret|token|key|credentials?|auth(?:orization)?)(?:[-_.]?(?:prod(?:uction)?|staging|dev|live|old|new|value|base|b64|data|admin|ci|qa|\d{1,2})){0,2}(?=( \([\w -]{1,30}\)| for(?: (?!is |was )[\w.-]{1,30}){1,3})?(?:[:：=>\n\t]|[\\"'`*_\] ]{1,40}(?:[:：=|,\n]|value|is\b|was\b)| (?<=(?:--|ENV |set )[\w./:@-]{3,80} )))/gi;

/** What stands between a key and its value. */
const joints = [
  /: ?(?:[Ss]tring|str) = /,
  /\*{0,2}:\*{0,2}(?: [|>]-?)?\n\s{0,40}(?:```\w{0,12}\n *)?(?=[\w+/.-]{20,4096}=?=?(?:\n|$))/,
  /\\?["'`*_\]]{0,3}[ \t]{0,40}(?::=|=>|:(?!:)|[：=])(?:\*\*(?= ))?[ \t]{0,40}/,
  /[`*]{0,2} {1,40}\| {1,40}/,
  /\\?["']?(?:,?\s{1,80}|,)\\?["']?[Vv]alue\\?["']? ?[:=] ?/,
  /["'], ?(?=["'](?:[Bb]earer|Basic|[Tt]oken) )/,
  /["'], ?(?<=define\( ?["']\w{3,60}["'], ?)/,
  /[`*]{0,2} (?:is|was):? /,
  />(?=[^\s<]{1,256}<\/)/,
  / (?<=\s--[\w-]{3,40} )/,
  / (?<=(?:\bENV|config(?:ure)? set) [\w./:@-]{3,80} )/,
];

const anyJoint = new RegExp(joints.map(({ source }) => source).join("|"), "y");

const keyStart = /(?<=([\w.-]{0,60}(?: [\w.-]{0,20})?))/y;
const secretKey =
  /(?:api|access|secret|private|signing|encryption|master|license|account|auth|client|app|admin|service|subscription|role|shared|session|hmac|jwt|stripe|openai|anthropic|sendgrid|mailgun|twilio|datadog|aws)[-_. ]?$/i;
const publicName =
  /(?:public|publishable|page|next|continuation|cancell?ation|sync|idempotency|csrf|forgot|show|hide|pull)[-_. ]?$/i;

const quotedValue = /(?:[bru](?=["']))?(\\?["'`]|[“‘])((?:(?!\1)[^\n”’]){1,4096})(?:\1|[”’])/y;
/** A bare word ends where the next parameter, property or statement or a closing tag starts, or the sentence goes on. */
const wordEnd = /[&;,][\w.-]{1,40}=|,[\w.]{1,40}[:(]|;[a-z]{2,8} |<\/|-->|\\n/;
const outsideWords = `\\s"'\`${unspacedScripts}`;
const bareValue = new RegExp(`[^${outsideWords}]+?(?=$|[${outsideWords}]|${wordEnd.source})`, "y");
const defaultValue = /\$\{[\w.-]{1,80}:[-=]?([^\s}]{1,512})\}/y;
const scheme = /(\\?["'`]?)(?:bearer|basic|token|apikey|bot|negotiate) +/iy;

/** In configuration a bare word is a value. In a file of translations even a quoted one is prose. */
export type FileKind = "configuration" | "translations" | "other";

type Family = "password" | "secret" | "token" | "authorization";

/** Literals assigned to password-like keys: in shell, JSON, YAML, XML, tables, flags, headers and sentences. */
export function assignedSecrets(text: string, file: FileKind): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const { 0: whole, 1: word = "", 2: purpose = "", index } of matches(keyEnd, text)) {
    if (index < readTo) continue;
    const before = matchAt(keyStart, text, index)?.[1] ?? "";
    const family = familyOf(before, word);
    const end = index + whole.length + purpose.length;
    const joint = family && matchAt(anyJoint, text, end)?.[0];
    if (!family || !joint) continue;
    const value = valueAt(text, end + joint.length, joint);
    if (!value) continue;
    const setting = settingOf(joint, value, file);
    // Words with spaces are a message, unless the key is an environment variable or asks for a phrase.
    const mayBePhrase = family === "password" && setting === "literal" && /^[A-Z]+$|phrase/.test(word);
    const isFound = isSecret(family, value.text, setting) || (mayBePhrase && isPassphrase(value.text));
    if (isFound && !isPublicId(before + word, value)) {
      spans.push(spanOf(value.start, value.text, kinds[value.afterScheme ? "authorization" : family]));
      readTo = value.start + value.text.length;
    } else if (value.text.length > 256) {
      // Reading a long word again for each key inside it would take quadratic time.
      readTo = value.quoted ? readTo : value.start + value.text.length;
    }
  }
  return spans;
}

const valueThenKey =
  /value(?<=[\s"'{]value)\\?["']? ?[:=] ?\\?["']?([^\s"'\\,]{6,512})\\?["']?,?\s{0,80}\\?["']?(?:key|name)\\?["']? ?[:=] ?\\?["']?([\w.-]{3,80})/g;

/** `{ "value": …, "key": … }`, which some exports write in that order. */
export function reversedPairs(text: string): Span[] {
  if (!text.includes("value")) return [];
  return matches(valueThenKey, text).flatMap(({ 0: whole, 1: value = "", 2: key = "", index }) => {
    const shift = index + whole.indexOf(value, "value".length) - `${key}="`.length;
    return assignedSecrets(`${key}="${value}"`, "configuration").map(({ start, end, kind }) => ({
      start: start + shift,
      end: end + shift,
      kind,
    }));
  });
}

const kinds: Record<Family, string> = {
  password: "a password",
  secret: "a secret key",
  token: "an access token",
  authorization: "an Authorization value",
};

function familyOf(before: string, word: string): Family | undefined {
  const name = word.toLowerCase();
  if (word === "PASS" && !before.endsWith("_")) return undefined;
  if (publicName.test(before)) return undefined;
  // "bypass", "oauth" and "monkey" only end like a key, and a first pass or a test that passes is none.
  const startsWord = !/[A-Za-z]$/.test(before) || (/[a-z]$/.test(before) && /^[A-Z]/.test(word));
  if (name === "pass")
    return /^$|(?:[A-Z]_|(?:db|smtp|mail|user|admin|ssh|auth)[-_.]?)$/.test(before) ? "password" : undefined;
  if (name === "key") return secretKey.test(before) || (word === "KEY" && isVendorKey(before)) ? "secret" : undefined;
  if (name === "pat") return "token";
  // The keys with letters beyond ASCII all mean "password".
  if (/^p|[^a-z]/.test(name)) return "password";
  if (name === "secret") return "secret";
  if (name === "authorization") return name;
  return name !== "auth" || startsWord ? "token" : undefined;
}

/** A commit after `auth:` in a list of changes, the address of a crypto token, or git's signing key. */
function isPublicId(key: string, { text, quoted }: Value): boolean {
  if (/(?:^| )auth$/i.test(key)) return !quoted && /^(?:[\da-f]{7,12}|[\da-f]{40})$/.test(text);
  return /signingkey$/i.test(key)
    ? /^(?:0x)?[\dA-F]{8,40}$/.test(text)
    : /token$/i.test(key) && /^0x[\da-f]{40}$/i.test(text);
}

/** `STRIPE_KEY`, but not `CACHE_KEY`. */
function isVendorKey(before: string): boolean {
  return /[A-Z]_$/.test(before) && !/(?:CACHE|SORT|PARTITION|PRIMARY|STORAGE|GPG|SITE|PROJECT|PUB)_$/.test(before);
}

interface Value {
  start: number;
  text: string;
  quoted: boolean;
  afterScheme: boolean;
}

function valueAt(text: string, offset: number, joint: string): Value | undefined {
  const schemeLength = matchAt(scheme, text, offset)?.[0].length ?? 0;
  const afterScheme = schemeLength > 0;
  const quote = matchAt(quotedValue, text, offset + schemeLength);
  const start = offset + schemeLength + (quote ? quote[0].indexOf(quote[1] ?? "") + (quote[1]?.length ?? 0) : 0);
  const { 0: variable = "", 1: fallback } = matchAt(defaultValue, text, start) ?? [];
  if (fallback) {
    return { start: start + variable.length - fallback.length - 1, text: fallback, quoted: false, afterScheme };
  }
  if (quote?.[2]) return { start, text: quote[2], quoted: quote[1] !== "`", afterScheme };
  const word = matchAt(bareValue, text, start)?.[0];
  if (!word) return undefined;
  const lead = joint.endsWith(":") && text[start] === "-" ? 1 : word.startsWith("**") && word[2] !== "*" ? 2 : 0;
  return { start: start + lead, text: trimmed(word.slice(lead)), quoted: false, afterScheme };
}

/** Leaves out the punctuation of the sentence around a bare word. */
function trimmed(value: string): string {
  if (/\.{3}|\*{3}/.test(value)) return value;
  const closers = /[([{<]/.test(value) ? ".,;:\\*|" : ".,;:\\*|)]}>";
  let end = value.length;
  while (end > 0 && closers.includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

function settingOf(joint: string, { text, quoted }: Value, file: FileKind): ValueContext {
  if (file === "translations" || /[|\n](?!.*value)|is|was|, ?$|^ $/i.test(joint)) return "prose";
  if (quoted || joint === ">") return "literal";
  // Unquoted, `password=newValue` passes a variable.
  const isVariable = /^[a-z]+(?:[A-Z_][a-z]+)+$/.test(text);
  return (joint === "=" || file === "configuration") && !isVariable ? "literal" : "loose";
}

function isSecret(family: Family, value: string, setting: ValueContext): boolean {
  if (family === "password") return isPassword(value, setting);
  if (setting === "prose") return isToken(value, 20);
  // People make up the secrets that sign sessions, as they do passwords.
  const isMadeUp = /^(?:[a-z]{18,}$|(?=.*\d)(?=.*[A-Za-z])[^-_./]{8,}$)/.test(value);
  return isToken(value) || (family === "secret" && setting === "literal" && isMadeUp && isPassword(value, setting));
}
