import { matches } from "../model/patterns.ts";
import { isPassword, isToken } from "./literal.ts";
import { type Span, spanOf } from "./span.ts";

const urlLogin = /:\/\/[^\s:/?#"'`<>]{0,128}:([^\s/?#"'`]{1,256})@(?=[\w[$])/g;

/** People paste passwords into URLs without escaping `/`, `?` and `#`. */
const unescapedLogin =
  /:\/\/(?<=([a-z+]{0,20}):\/\/)([\w.%+@-]{0,128}):(?!\/\/)([^\s"'`@]{1,256})@(?=[A-Za-z[$]|\d+\.\d+\.\d+\.\d)/g;

const databaseScheme = /^(?:postgres|mysql|mariadb|mongodb|redis|amqp|mssql|sqlserver)/;

/** The same characters are in `host:8080/path@name` and `git@host:owner/name@tag`, which hold no password. */
function unescapedPasswords(text: string): Span[] {
  return matches(unescapedLogin, text).flatMap(({ 0: whole, 1: scheme = "", 2: user = "", 3: value = "", index }) => {
    const mayBeHost = !databaseScheme.test(scheme) || /\.|^localhost$/.test(user) || value.includes("?user=");
    const isPort = mayBeHost && /^(?:\d{1,5}|port|[$<{][^/]*)[/?#]/i.test(value);
    if (isPort || user.startsWith("git@") || !/[/?#]/.test(value)) return [];
    // Without its slashes, a password is not taken for a path.
    if (!isPassword(value.replaceAll("/", "+"), "literal")) return [];
    return spanOf(index + whole.length - value.length - 1, value, "a password in a URL");
  });
}

/** Starts at the flag, which is rarer than any letter, and looks back for the program. */
const commandLogin =
  / -(?:(?:u|-user)(?<=curl [^\n]{2,300})[ =]?["']?[^\s:]{1,80}:|p(?<=mysql[^\n]{3,200})|p(?<=(?:sshpass|docker login)[^\n]{3,200}) |a(?<=redis-cli[^\n]{3,200}) )["']?([^\s"'`]{1,256})/g;

/** A token in place of the user, or as a parameter that says nothing but `key` or `sig`. */
const urlToken = /:\/\/(?:(?=[\w-]{20,256}@)|[^\s"'`<>]{1,300}?[?&](?:key|sig|signature)=)([\w%+=-]{20,256})/g;

const netrcLogin = /machine [\w.-]{3,100}\s{1,20}login \S{1,100}\s{1,20}password (\S{1,256})/g;

const sqlLogin = / '(?<=(?:PASSWORD|with password|IDENTIFIED BY) ')([^\s']{1,256})'/g;

const bearer = /Bearer ([\w.~+/=-]{19,}[\w~+/=-])/g;

/** Passwords in URLs, in SQL and on the command lines of well-known programs, and bearer tokens outside a header. */
export function logins(text: string): Span[] {
  const find = (pattern: RegExp, kind: string, isSecret: (value: string) => boolean): Span[] =>
    matches(pattern, text).flatMap(({ 0: whole, 1: value = "", index }) =>
      isSecret(value) ? spanOf(index + whole.lastIndexOf(value), value, kind) : [],
    );
  const isLiteral = (value: string): boolean => isPassword(value, "literal");
  const hasUrl = text.includes("://");
  return [
    ...(hasUrl ? [...find(urlLogin, "a password in a URL", isLiteral), ...unescapedPasswords(text)] : []),
    ...find(commandLogin, "a password", isLiteral),
    ...(hasUrl ? find(urlToken, "an access token", isToken) : []),
    ...(text.includes("login ") ? find(netrcLogin, "a password", isLiteral) : []),
    ...find(sqlLogin, "a password", isLiteral),
    ...(text.includes("Bearer ") ? find(bearer, "an Authorization value", isToken) : []),
  ];
}
