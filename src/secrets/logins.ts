import { isPassword, isToken } from "./literal.ts";
import { matches, type Span, spanOf } from "./span.ts";

const urlLogin = /:\/\/[^\s:/?#"'`<>]{0,128}:([^\s/?#"'`]{1,256})@(?=[\w[$])/g;

const commandLogin =
  /(?:curl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]?["']?[^\s:]{1,80}:|mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p["']?|(?:sshpass|docker login [^\n]{0,200}?) ?(?<= )-p ?["']?|redis-cli [^\n]{0,200}?(?<= )-a ["']?)([^\s"'`]{1,256})|Bearer ([\w.~+/=-]{20,})/g;

/** Passwords in URLs and on the command lines of well-known programs, and bearer tokens outside a header. */
export function logins(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: whole, 1: password = "", index } of matches(urlLogin, text)) {
    if (!isPassword(password, "literal")) continue;
    spans.push(spanOf(index + whole.length - password.length - 1, password, "a password in a URL"));
  }
  for (const { 0: whole, 1: password, 2: token = "", index } of matches(commandLogin, text)) {
    const value = password ?? token.replace(/\.$/, "");
    if (password ? !isPassword(value, "literal") : !isToken(value)) continue;
    const start = index + whole.length - (password ?? token).length;
    spans.push(spanOf(start, value, password ? "a password" : "an Authorization value"));
  }
  return spans;
}
