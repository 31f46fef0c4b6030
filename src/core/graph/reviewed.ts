import type { Log } from "../model/log.ts";

// A merge can bring in a log that is older than the last review, which that review never saw. So each review lists the
// logs that no review before it had listed, in a comment in its own log.

const NAMES_TO_A_LINE = 50;

/** A name as it stands in the list, where it must hold no comma and must not end the comment. */
function listed(name: string): string {
  return /^[\w.-]*$/.test(name) ? name : encodeURIComponent(name);
}

/** Those of the logs that none of them lists as read. A review has read its own log. */
export function unlisted(logs: Log[]): Log[] {
  const names = new Set(logs.flatMap(({ logsRead }) => logsRead?.split(/[\s,]+/) ?? []));
  return logs.filter(({ name, logsRead }) => logsRead === undefined && !names.has(listed(name)));
}

export function logsReadComment(logs: Log[]): string {
  const names = logs.map(({ name }, at) => (at > 0 && at % NAMES_TO_A_LINE === 0 ? "\n" : " ") + listed(name));
  return `<!-- logs read:${names.join(",")} -->`;
}
