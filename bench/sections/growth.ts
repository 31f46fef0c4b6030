import type { Columns, Figure } from "../harness/table.ts";

/** Ten times the input may cost twelve times the time. */
const allowance = 1.2;

/** How each time that was measured grows from one scale to the next. */
export function growth(scales: number[], tables: Columns[]): Columns {
  const at = (scale: number): Figure[] => tables.flatMap((columns) => columns.get(`${scale}x`) ?? []);
  return new Map(
    scales.slice(1).map((larger, index) => {
      const smaller = Number(scales[index]);
      const earlier = new Map(at(smaller).map(({ row, ms }) => [row, ms]));
      const atMost = Number(((larger / smaller) * allowance).toFixed(1));
      const figures = at(larger).flatMap(({ row, ms }) => {
        const base = earlier.get(row);
        return ms && base ? { row, value: ms / base, atMost } : [];
      });
      return [`${smaller}x to ${larger}x`, figures];
    }),
  );
}
