import { isDescription } from "./harmless.ts";

/** How plainly the text says that a value is a literal: `key="x"` and `KEY=x` do, while `key: x` may be prose. */
export type ValueContext = "literal" | "loose" | "prose";

const standIn =
  /example|redacted|placeholder|change[-_]?(?:me|it|this)|replace[-_]?(?:me|this|with)|dummy|(?:^|[^a-z])(?:your|fake|sample|insert|masked)|not[-_]?(?:a[-_]?)?real|[-_]here$|x{5}|^x+$|0{10}|\*{3}|\.{3}|[…•]/i;

/** Variables, blanks, paths, other stores, patterns, and what follows a package's name or a YAML key. */
const references = [
  /^\$[A-Za-z_][\w:]*(?:$|[/.])|\$[{(]|\{\{|[#%]\{|<%|^%\(?\w+[%)]|^@[\w.]+@$/,
  /^[<[({].*[>\])}]$|^<[A-Za-z]+(?:[-_]|$)/,
  /^(?:~|\.{1,2})?\/[\w.-]+\/[a-z._]|^[a-z][a-z\d+]*:\/\//,
  /^(?:~|\.{1,2})?\/[a-z][a-z._-]*$|^(?:[\w.-]{1,80}\/){1,12}[\w.-]{1,80}\.[a-z]{1,4}(?::\d+){0,2}$/,
  /^projects\/[\w-]+\/secrets\//,
  /^(?:arn|env|file|vault|ref|op|ssm|sha\d+|classpath):|^ENC[[(]/,
  /^\/\^|\[\^|\(\?[:<=!]/,
  /^(?:[~^v]|[<>]=?)?\d+\.\d+\.[\dx]|^(?:workspace|npm|catalog):|^[!*&][A-Za-z_-]+$/,
];

/** A name or a chain of names, and the bracket of a call or an index. */
const expression = /^[!&*]?([A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)*)(?:!?$|([([<]))/;

/** Words that examples use for a password, and the names of schemes and stores, which prose puts after the colon. */
const stock =
  /^(?:my|the|a|an|some|very|super|top|new|old|wrong|bad|invalid|db|user(?:name)?|admin|root|guest|test(?:ing)?|demo|dev|local|mock|foo|bar|baz|qux|abc|xyz|123|client|api|access|auth|key|token|secret|pass(?:word|wd|phrase)?|pwd?|value|string|text|true|false|yes|no|none|null|nil|undefined|empty|unset|hidden|todo|tbd|required|optional|default|enabled|disabled|postgres|mysql|redis|mongo|1password|argon2(?:id?|d)?|pbkdf2|bcrypt|hashed|salted|encrypted|n?varchar2?|base64|sha-?\d+|aes-?\d+|[hre]s\d{3}|oauth2?|ed25519|utf-?8|x-oauth-basic|[-_. ]){1,8}$/i;

/** A placeholder, a value that is already hidden, or a reference to where the real one is kept. */
export function isStandIn(value: string): boolean {
  return standIn.test(value) || references.some((reference) => reference.test(value)) || isCode(value);
}

function isCode(value: string): boolean {
  const { 1: chain = "", 2: bracket } = expression.exec(value) ?? [];
  const names = chain.split(/\W+/);
  // `Summer.2031x` is no expression, nor is a token with dots in it, but `base64.b64encode(` is.
  if (bracket) return /[._:]/.test(chain) || (chain.length > 2 && isWords(chain));
  const hasWord = names.some((name) => name.length > 3 && isWords(name));
  return names.length > 1 && hasWord && names.every((name) => name.length <= 12 || isWords(name));
}

/** Made of words and small numbers, as ids, dates, versions, paths and identifiers are. */
export function isWords(value: string): boolean {
  return value.split(/[-_./:,@=+\s]+/).every(isWord);
}

const spoken =
  /^(?:(?=.*[aeiouyAEIOU])(?!.*[^aeiouy]{5})[A-Za-z][a-z]{2,19}|I[dnsf]|O[fnr]|To|By|A[st]|API|JWT|URL|HTTPS?)$/;

function isWord(part: string): boolean {
  if (part.length > 48) return false;
  if (
    /^(?:\d{0,8}|[A-Za-z][a-z]{0,19}\d{0,3}|[A-Z]{1,16}\d{0,3}|\d{1,4}[A-Za-z]{1,2}|[a-z]\d{1,2}[a-z]|\d\dT\d+Z?)$/.test(
      part,
    )
  )
    return true;
  // The humps of camelCase are long and have vowels. Those of random letters are about two letters long.
  if (!/^[A-Za-z]+(?:\d{1,5}(?:[A-Z][a-z]+)*)?$/.test(part)) return false;
  const humps = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const odd = humps.filter((hump) => !spoken.test(hump));
  return part.length >= 3.25 * humps.length && odd.length <= 1 && odd.join("").length <= 5;
}

/** Whether a value looks made by a machine, as keys and tokens are. */
export function isToken(value: string, shortest = 12): boolean {
  if (value.length < shortest || !/^[!-~]+$/.test(value) || isStandIn(value) || isDescription(value)) return false;
  return /[A-Za-z]/.test(value) && !isWords(value.replace(/[|!?*()[\]{}<>&;#'"\\]/g, " "));
}

/** People choose passwords, so words count too, where the text leaves no doubt that they are the value. */
export function isPassword(value: string, setting: ValueContext): boolean {
  if (value.length < 6 || /\s/.test(value) || isStandIn(value) || stock.test(value) || isDescription(value))
    return false;
  const isName = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value);
  if (isName || /^v?\d+(?:[-.:/]\d+)+(?:T[\d:.]+Z?)?(?:\.md)?$/.test(value)) return false;
  const isId = /^[\p{L}\d]+(?:[-_/][\p{L}\d.]+)+$/u.test(value) && value === value.toLowerCase() && isWords(value);
  const isTicket = /^[A-Z]{2,10}[-#]\d{1,6}$/.test(value);
  if ((isId || isTicket) && setting !== "literal") return false;
  if (isToken(value, 10) || (/\p{L}/u.test(value) && /\d|\w[@#$%^&*]\w/.test(value))) return true;
  // One capitalised word is a label, as in a file of translations.
  if (setting === "prose" || /pass|pwd|secret/i.test(value) || /^[A-Z][a-z]+[:*.?]?$/.test(value)) return false;
  if (setting === "loose") return /^[a-z]{18,}$/.test(value);
  return value.length >= 8 && /^[!-~]+$/.test(value) && /[A-Za-z\d]/.test(value);
}

/** Nearly every English sentence about a password has one of these, and a passphrase has none. */
const sentenceWords = new Set(
  [
    ["the", "and", "for", "not", "you", "your", "this", "that", "with", "from", "here", "are", "was", "has", "have"],
    ["must", "should", "please", "enter", "too", "least", "characters", "password", "passphrase", "secret"],
  ].flat(),
);

/** Four or more unrelated words in lower case. */
export function isPassphrase(value: string): boolean {
  const words = value.split(" ");
  return words.length >= 4 && words.every((word) => /^(?:[a-z]{3,}\d*|\d+)$/.test(word) && !sentenceWords.has(word));
}
