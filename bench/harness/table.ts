export interface Figure {
  row: string;
  value: number;
  /** Follows the value: a ratio unless given. */
  unit?: "ms" | "MB";
  /** memlint's own median, of which the value is a ratio. */
  ms?: number;
  atLeast?: number;
  atMost?: number;
}

/** Figures by the heading of their column. */
export type Columns = Map<string, Figure[]>;

export function misses({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean {
  return value < atLeast || value > atMost;
}

function cell(figure: Figure): string {
  const { value, unit, ms, atLeast, atMost } = figure;
  const target = atLeast === undefined ? atMost !== undefined && `≤ ${atMost}` : `≥ ${atLeast}`;
  return [
    unit ? `${value.toFixed(0)} ${unit}` : `${value.toFixed(2)}x`,
    ms !== undefined && `(${ms.toFixed(0)} ms)`,
    target && `${misses(figure) ? "MISSES" : "meets"} ${target}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Markdown that is also aligned for a terminal. */
export function renderTable(title: string, columns: Columns): string {
  const rows = new Set([...columns.values()].flat().map(({ row }) => row));
  const cellsOf = (row: string): string[] =>
    [...columns.values()].map((figures) => figures.filter((figure) => figure.row === row).map(cell)[0] ?? "");
  const heading = [title, ...columns.keys()];
  const body = [...rows].map((row) => [row, ...cellsOf(row)]);
  const widths = heading.map((_, at) => Math.max(3, ...[heading, ...body].map((cells) => cells[at]?.length ?? 0)));
  return [heading, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((text, at) => text.padEnd(Number(widths[at]))).join(" | ")} |\n`)
    .join("");
}
