// What people write after a key such as `password` that describes the value and is not the value.

/** Chinese, Japanese, Korean and the scripts of South-East Asia, with their punctuation. Few of them space words. */
export const unspacedScripts = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uac00-\ud7af\uff00-\uffef";

/** A sentence with no spaces in it, or a length such as "8-character" and ">=12chars". */
const prose = new RegExp(
  `[${unspacedScripts}]|^[<>=]{0,2}\\d{1,3}\\+?(?:-\\p{L}{4,}$|-?(?:chars?|characters?|bytes?|bits?|digits?)\\b)`,
  "iu",
);

/** Words in another alphabet around one small number, as in "минимум8символов". */
const wordsAndCount = /^(?=.*\P{ASCII})[\p{L}\p{M}-]+\d{1,2}[\p{L}\p{M}-]*$/u;

const anyOf = (words: string[][]): string => `(?:${words.flat().join("|")})`;

const constraint = anyOf([
  [
    "required",
    "optional",
    "nullable",
    "sometimes",
    "present",
    "filled",
    "bail",
    "omitempty",
    "not_?(?:null|blank|empty)",
  ],
  ["confirmed", "same", "different", "unique", "exists", "regexp?", "pattern", "matches", "format", "current_password"],
  ["(?:min|max)(?:imum)?(?:[-_]?len(?:gth)?)?", "len(?:gth)?", "size", "between", "digits", "[gl]te?"],
  ["string", "text", "n?(?:var)?char", "integer", "numeric", "alpha(?:_?(?:num(?:eric)?|dash))?", "uuid", "trim"],
]);

/** One of the rules in `required|min:8`, with its arguments. */
const rule = new RegExp(`^${constraint}(?:_[a-z]+)*(?:[:=([].*)?$`, "i");

/** A rule of any name with small numbers for arguments, such as `isLength:8,64`. */
const bounded = /^[a-z][A-Za-z_]+:\d{1,3}(?:[,-]\d{1,3})?$/;

/** `[a-f0-9]{32}`, `.{8,}` and `^\w+$`. */
const regularExpression = /[\].)dwS]\{\d+(?:,\d*)?\}|\[\w-\w[^\]]*\][+*]|^\^.*[+*]\$$/;

function isValidationRule(value: string): boolean {
  // The arguments of a rule may have commas of their own.
  const parts = value.split(value.includes("|") ? "|" : /[,;](?=[A-Za-z]+(?:[:=,;(]|$))/);
  const known = parts.filter((part) => rule.test(part)).length;
  const isRuleShaped = (part: string): boolean => /^[a-z_]+(?:[A-Z][a-z]+)*(?:[:=].*)?$/.test(part) || rule.test(part);
  return (known > 0 && parts.every(isRuleShaped)) || bounded.test(value) || regularExpression.test(value);
}

/** `/account/:id`, `#/settings/2fa` and `/reset/{token}?step=1`. */
const route =
  /^(?:#|(?:GET|POST|PUT|PATCH|DELETE):)?(?:\/(?:[:{[<$]{0,2}[A-Z]?[a-z]{2,20}(?:[-_.A-Z][a-z]{2,20}){0,4}\d?[}\]>]?|v\d|2fa|\*))+\/?(?:\?[a-z_]+=\w{0,12})?$/;

/** `api/v1/users`, and the handlers that Laravel and Rails name in their routes. */
const handler =
  /^(?:api|auth|accounts?|users?)\/[a-z\d/_-]+$|^[A-Z][A-Za-z\\]*Controller@[a-z][A-Za-z]+$|^[a-z_/]+s#[a-z_]+$/;

const algorithm = anyOf([
  ["aes", "x?chacha", "x?salsa", "poly", "camellia", "blowfish", "twofish", "3?des", "fernet", "kyber", "dilithium"],
  [
    "rsa(?:ssa|es)?",
    "ec(?:dsa|dhe?|ies)",
    "eddsa",
    "secp\\d{3}[kr]",
    "prime256v",
    "(?:ed|x|curve)(?:25519|448)",
    "ml-?(?:kem|dsa)",
  ],
  [
    "s?sha",
    "md5",
    "blake[23][bs]?",
    "hmac",
    "hkdf",
    "pbkdf2",
    "argon2(?:id?|d)?",
    "(?:b|s|yes)crypt",
    "scram",
    "[hrep]s(?=\\d{3})",
  ],
]);
const mode = anyOf([
  ["gcm", "cbc", "ctr", "ccm", "ecb", "xts", "siv", "kw", "oaep", "pss", "pkcs", "(?:no)?padding", "mgf", "ietf"],
  [
    "with",
    "signature20\\d\\d",
    "v(?=\\d)",
    "and",
    "plus",
    "crypt",
    "caching",
    "password",
    "hash(?:ed)?",
    "[ap](?=-?\\d{3})",
  ],
]);

/** A key size, a cost or a number of rounds. A year is none of them, and is what people add to a password. */
const size = "(?:1024|1305|2048|3072|4096|\\d{2,4}000|\\d{1,3})(?!\\d)";

/** `PBKDF2WithHmacSHA512`, `AES/GCM/NoPadding` and `argon2id(m=65536)`. */
const algorithmName = new RegExp(
  `^(?=.*${algorithm})(?:(?:${algorithm}|${mode}|${size})[-_/+:]?){1,12}(?:\\(.*)?$`,
  "i",
);

export function isDescription(value: string): boolean {
  if (prose.test(value) || wordsAndCount.test(value)) return true;
  return (
    value.length <= 200 &&
    (isValidationRule(value) || route.test(value) || handler.test(value) || algorithmName.test(value))
  );
}
