/** How plainly the text says that a value is a literal: `key="x"` and `KEY=x` do, while `key: x` may be prose. */
export type Setting = "literal" | "loose" | "prose";

const standIn =
  /example|redacted|placeholder|change[-_]?(?:me|it|this)|replace[-_]?(?:me|this|with)|dummy|(?:^|[^a-z])(?:your|fake|sample|insert|masked)|not[-_]?(?:a[-_]?)?real|[-_]here$|x{5}|^x+$|0{10}|\*{3}|\.{3}|[…•]/i;

const reference =
  /^\$[A-Za-z_][\w:]*(?:$|[/.])|\$[{(]|\{\{|[#%]\{|<%|^[<[({].*[>\])}]$|^<[A-Za-z]+(?:[-_]|$)|^%\(?\w+[%)]|^@[\w.]+@$|^(?:~|\.{1,2})?\/[\w.-]+\/[a-z._]|^[a-z][a-z\d+]*:\/\/|^(?:arn|env|file|vault|ref|op|ssm|sha\d+|classpath):|^ENC[[(]|^[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[([](?:$|["'`)]|[a-z_.]+(?:$|[,)\]]))/;

/** Words that examples use for a password, and the names of schemes and stores, which prose puts after the colon. */
const stock =
  /^(?:my|the|a|an|some|very|super|top|new|old|wrong|bad|invalid|db|user(?:name)?|admin|root|guest|test(?:ing)?|demo|dev|local|mock|foo|bar|baz|qux|abc|xyz|123|client|api|access|auth|key|token|secret|pass(?:word|wd|phrase)?|pwd?|value|string|text|true|false|yes|no|none|null|nil|undefined|empty|unset|hidden|todo|tbd|required|optional|default|enabled|disabled|postgres|mysql|redis|mongo|1password|argon2(?:id?|d)?|pbkdf2|bcrypt|base64|sha-?\d+|aes-?\d+|[hre]s\d{3}|oauth2?|ed25519|utf-?8|x-oauth-basic|[-_. ]){1,8}$/i;

/** A placeholder, a value that is already hidden, or a reference to where the real one is kept. */
export function isStandIn(value: string): boolean {
  return standIn.test(value) || reference.test(value);
}

/** Made of words and small numbers, as ids, dates, versions, paths and identifiers are. */
export function isWords(value: string): boolean {
  return value.split(/[-_./:,@=+\s]+/).every(isWord);
}

function isWord(part: string): boolean {
  if (part.length > 48) return false;
  if (
    /^(?:\d{0,8}|[a-z]{1,16}\d{0,3}|[A-Z]{1,16}\d{0,3}|\d{1,4}[A-Za-z]{1,2}|[a-z]\d{1,2}[a-z]|\d\dT\d+Z?)$/.test(part)
  )
    return true;
  // In camelCase nearly every hump has a vowel and some length. In random letters few do.
  if (!/^[A-Za-z]+(?:\d{1,3}(?:[A-Z][a-z]+)*)?$/.test(part)) return false;
  const humps = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const spoken = humps.filter((hump) => /^[A-Z]?[a-z]{2,15}$/.test(hump) && /[aeiouy]/i.test(hump));
  return spoken.join("").length >= 0.7 * humps.join("").length;
}

/** Whether a value looks made by a machine, as keys and tokens are. */
export function isToken(value: string, shortest = 12): boolean {
  if (value.length < shortest || !/^[!-~]+$/.test(value) || isStandIn(value)) return false;
  return /[A-Za-z]/.test(value) && !isWords(value.replace(/[|!?*()[\]{}<>&;#'"\\]/g, " "));
}

/** People choose passwords, so words count too, where the text leaves no doubt that they are the value. */
export function isPassword(value: string, setting: Setting): boolean {
  if (value.length < 6 || isStandIn(value) || stock.test(value)) return false;
  if (/\s/.test(value)) return false;
  if (isToken(value, 16)) return true;
  const isName = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[A-Za-z_$]+(?:\??\.[A-Za-z_$][\w$]*)+!?$/.test(value);
  if (isName || /^v?\d+(?:[-.:/]\d+)+(?:T[\d:.]+Z?)?(?:\.md)?$/.test(value)) return false;
  const isId = /^[\p{L}\d]+(?:[-_/][\p{L}\d.]+)+$/u.test(value) && value === value.toLowerCase() && isWords(value);
  if (isId && setting !== "literal") return false;
  if (/\p{L}/u.test(value) && /\d|\w[@#$%^&*]\w/.test(value)) return true;
  if (setting === "prose" || /pass|pwd|secret/i.test(value)) return false;
  if (setting === "loose") return /^[a-z]{18,}$/.test(value);
  return value.length >= 8 && /^[!-~]+$/.test(value) && /[A-Za-z\d]/.test(value);
}
