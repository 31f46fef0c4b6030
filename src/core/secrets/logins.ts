import { matches } from "../model/patterns.ts";
import { isPassword, isToken } from "./literal.ts";
import { type Span, spanOf } from "./span.ts";

const urlLogin = /:\/\/[^\s:/?#"'`<>]{0,128}:([^\s/?#"'`]{1,256})@(?=[\w[$])/g;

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
  return [
    ...find(urlLogin, "a password in a URL", isLiteral),
    ...find(commandLogin, "a password", isLiteral),
    ...find(urlToken, "an access token", isToken),
    ...(text.includes("login ") ? find(netrcLogin, "a password", isLiteral) : []),
    ...find(sqlLogin, "a password", isLiteral),
    ...(text.includes("Bearer ") ? find(bearer, "an Authorization value", isToken) : []),
  ];
}
