import type { Mention } from "./fact.ts";
import { countLeading } from "./lists.ts";
import { compare } from "./words.ts";

/** A word in list position under Memory References. */
export interface Declaration extends Mention {
  /** In lower case. Empty where the entry has none, or where this word may itself be the label. */
  label: string;
  /** A colon follows it at the start of an entry. */
  leads?: true;
  /** The two hashes in `(cmd 3fa9c1d2, code 8e41b07c55d3)`. */
  command?: string;
  code?: string;
}

export interface Log {
  /** The file's name without its extension. */
  name: string;
  file: string;
  summary: string;
  /** Words of several parts under Memory References, other than those that it declares. */
  mentions: string[];
  declarations: Declaration[];
  /** `qualified`: its entry has other words too, which may mean that only part of the fact was superseded. */
  supersessions?: (Mention & { by?: string; qualified?: true })[];
  /** It is a review's own log. */
  review?: true;
  /** The names that a review lists as read, separated by commas. Reviews by hand have no such list. */
  logsRead?: string;
  /** By git's history, it arrived after a review by hand that is newer than it. */
  isLate?: true;
}

/** A place in the ledger: a log's name, else a date, else its beginning. */
export interface Stamp {
  through?: string;
  date?: string;
}

const DATED = /^\d{4}-\d\d-\d\d/;

export function dateOf(name: string): string | undefined {
  return DATED.test(name) ? name.slice(0, 10) : undefined;
}

/** By name, and a name that does not start with a date comes first. */
export function sortKey(name: string): string {
  return dateOf(name) ? name : ` ${name}`;
}

export function sortLogs(logs: Log[]): Log[] {
  const sorted = logs.toSorted((a, b) => compare(a.name, b.name));
  const undated = sorted.filter(({ name }) => !DATED.test(name));
  return undated.length === 0 ? sorted : [...undated, ...sorted.filter(({ name }) => DATED.test(name))];
}

function logName(time: Date): string {
  return time.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}

export function timeOf(name: string): Date | undefined {
  const [, date, hours = "00", minutes = "00", seconds = "00"] =
    /^(\d{4}-\d\d-\d\d)(?:-(\d\d)(\d\d)(\d\d))?/.exec(name) ?? [];
  const time = new Date(`${date}T${hours}:${minutes}:${seconds}Z`);
  return Number.isNaN(time.getTime()) ? undefined : time;
}

/** Reads `2026-08-22 | through 2026-08-22-174047`, and the looser forms that people write. */
export function readStamp(text: string): Stamp {
  const through = /\d{4}-\d\d-\d\d-\d{4,6}(?:[-_][A-Za-z0-9]+|\.\d+)*/.exec(text)?.[0];
  if (through) return { through };
  const date = /through\W+(\d{4}-\d\d-\d\d)/i.exec(text)?.[1] ?? /\d{4}-\d\d-\d\d/.exec(text)?.[0];
  return date ? { date } : {};
}

export function stampText(name: string): string {
  return `${dateOf(name)} | through ${name}`;
}

export function isDate(value: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(value)) return false;
  const [year = 0, month = 0, day = 0] = value.split("-").map(Number);
  return month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
}

const DAY = 24 * 60 * 60 * 1000;

/**
 * The logs whose dates must be mistyped: they lie in the future, and over a month after the log before them.
 * Logs that run on into the future without such a leap only show that this machine's clock is behind.
 */
export function futureLogs(logs: Log[], now: Date): Log[] {
  const soon = logName(new Date(now.getTime() + 2 * DAY));
  const timeAt = (at: number): number => Date.parse(dateOf(logs[at]?.name ?? "") ?? "") || 0;
  for (let at = countLeading(logs, ({ name }) => sortKey(name) <= soon); at < logs.length; at++) {
    const isSameMonth = logs[at]?.name.slice(0, 7) === logs[at - 1]?.name.slice(0, 7);
    if (!isSameMonth && timeAt(at) - timeAt(at - 1) > 31 * DAY) return logs.slice(at);
  }
  return [];
}

/** The later of now and one second after the newest log, so that a new log sorts after all but the misdated. */
export function nextLogName(logs: Log[], now: Date): string {
  const newest = logs.at(-1 - futureLogs(logs, now).length)?.name ?? "";
  const time = timeOf(newest) ?? timeOf(dateOf(newest) ?? "");
  const name = logName(new Date(Math.max(now.getTime(), (time?.getTime() ?? 0) + 1000)));
  // A name such as `2026-05-01-notes` sorts after every time of its day.
  return sortKey(name) > sortKey(newest) || !time ? name : logName(new Date(time.setUTCHours(24, 0, 0)));
}
