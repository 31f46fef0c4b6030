import { matches } from "../model/patterns.ts";
import { isToken } from "./literal.ts";
import { type Span, spanOf } from "./span.ts";

/** The rest of the line after a `Cookie` header, or after curl's flag for one. */
const cookies = /(?:ookie\\?["']?(?::|(?<=--cookie)) | -b (?=["']?[\w.-]{1,80}=))[^\n]{16,8192}/g;

/** Elsewhere `session_id=` names a conversation or a job, which is no secret. */
const sessionPair = /(?:sess|sid|auth|token|jwt|remember|login)[\w.-]{0,30}=([\w%+/=.:|~-]{16,})/gi;

/** These names are a session cookie wherever they stand. */
const frameworkPair = /=(?<=(?:SESS(?:ION)?ID|connect\.sid|\.NET_SessionId)=)([\w%+/=.:|~-]{16,})/g;

/** Cookies that sign their holder in. */
export function sessionCookies(text: string): Span[] {
  if (!text.includes("=")) return [];
  const find = (pattern: RegExp, within: string, offset: number): Span[] =>
    matches(pattern, within).flatMap(({ 0: pair, 1: written = "", index }) => {
      const value = written.replace(/[.:]$/, "");
      return isToken(value) ? spanOf(offset + index + pair.length - written.length, value, "a session cookie") : [];
    });
  return [
    ...matches(cookies, text).flatMap(({ 0: line, index }) => find(sessionPair, line, index)),
    ...find(frameworkPair, text, 0),
  ];
}
