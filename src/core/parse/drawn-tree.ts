export interface TreeEntry {
  /** With the folders above it. */
  path: string;
  written: string;
  /** Counted from 0 in the lines given. */
  row: number;
  offset: number;
}

const BRANCH = /[├└┣┗][─━]|[|`+\\]--/;
const ENTRY = /^([\s│┃|]*(?:[├└┣┗][─━]+|[|`+\\]--+)?\s*(?:\p{Extended_Pictographic}\uFE0F?\s*)?)([^\s#│┃|]+)/u;

/** The entries of a folder tree, drawn with branches or by indents alone. Nothing if the lines are no tree. */
export function treeEntries(lines: string[]): TreeEntry[] | undefined {
  const rows = lines.flatMap((line, row) => {
    const [, lead = "", written] = ENTRY.exec(line) ?? [];
    return written ? [{ row, offset: lead.length, written }] : [];
  });
  const opensFolder = rows.some(
    ({ written, offset }, at) => written.endsWith("/") && offset < (rows[at + 1]?.offset ?? 0),
  );
  if (!opensFolder && !lines.some((line) => BRANCH.test(line))) return undefined;

  // A single top is often the project's own name, which is no part of any path.
  const tops = rows.filter(({ offset }) => offset <= (rows[0]?.offset ?? 0));
  const title = tops.length === 1 && !/.\/./.test(tops[0]?.written ?? "") ? tops[0] : undefined;
  const above: typeof rows = [];
  return rows.map((entry) => {
    while ((above.at(-1)?.offset ?? -1) >= entry.offset) above.pop();
    const path = [...above, entry].map(({ written }) => written.replace(/\/$/, "")).join("/");
    if (entry !== title) above.push(entry);
    return { ...entry, path };
  });
}
