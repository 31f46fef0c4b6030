import { posix } from "node:path";
import { fromRoot } from "../core/host/git-source.ts";
import type { Locus } from "./model.ts";

/** The project, as a command sees it. */
export interface Sources {
  /** From the top of the repository. */
  files: ReadonlySet<string>;
  /** The way from the top to the root, where commands run: empty, or ending in a slash. */
  prefix: string;
  /** The absolute paths of the top. Inside a container it has a second one. */
  tops: string[];
}

/** What follows a path: `:12`, `(12,3)`, `", line 12`, or jest's `: message (12:3)`. */
const lineNumber = /:(\d+)|\((\d+),\d+\)|"?,? line (\d+)|: (?=[^:]*\((\d+):\d+\)$)/g;
const dependency = /(?:^|\/)(?:node_modules|site-packages|\.?venv)\//;
const mostLoci = 20;

/** The places in the project that the lines name, in their order, relative to the root. */
export function lociIn(lines: readonly string[], sources: Sources): Locus[] {
  const found = new Map<string, Locus>();
  const resolve = fileFinder(sources);
  for (const text of lines) {
    for (const match of text.matchAll(lineNumber)) {
      const path = resolve(text.slice(0, match.index));
      const line = Number(match[1] ?? match[2] ?? match[3] ?? match[4]);
      if (path && line > 0) found.set(`${path}:${line}`, { file: fromRoot(sources.prefix, path), line });
      if (found.size === mostLoci) return [...found.values()];
    }
  }
  return [...found.values()];
}

/**
 * Makes a function that finds the project's file with which a text ends. A path may hold spaces, so nothing shows
 * where it starts: each possible start is tried against the real files.
 */
export function fileFinder({ files, prefix, tops }: Sources): (before: string) => string | undefined {
  const byName = new Map<string, string[]>();
  for (const file of files) {
    if (dependency.test(file)) continue;
    const name = file.slice(file.lastIndexOf("/") + 1);
    const namesakes = byName.get(name);
    if (namesakes) namesakes.push(file);
    else byName.set(name, [file]);
  }

  const fileAt = (written: string): string | undefined => {
    const path = written.startsWith("file://") ? decoded(written.slice("file://".length)) : written;
    const namesakes = byName.get(path.slice(path.lastIndexOf("/") + 1));
    if (!namesakes) return undefined;
    const top = tops.find((each) => path.startsWith(`${each}/`));
    if (path.startsWith("/")) return top && namesakes.find((file) => file === path.slice(top.length + 1));
    const direct = posix.join(prefix, path);
    if (namesakes.includes(direct)) return direct;
    // A workspace's runner prints paths from its own folder.
    const below = namesakes.filter((file) => `/${file}`.endsWith(`/${posix.normalize(path)}`));
    return below.length === 1 ? below[0] : undefined;
  };

  // Most numbers in an output follow no path. Comparing the last letters first rules those out quickly.
  const endings = new Set([...byName.keys()].map(endingOf));
  return (before) => {
    if (!endings.has(endingOf(before))) return undefined;
    const text = before.slice(-300);

    for (const { index } of text.matchAll(/(?<=^|[\s("'[=])\S/g)) {
      const file = fileAt(text.slice(index));
      if (file) return file;
    }
    return undefined;
  };
}

function endingOf(text: string): string {
  return /[A-Za-z]*$/.exec(text.slice(-4))?.[0] || text.slice(-1);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
