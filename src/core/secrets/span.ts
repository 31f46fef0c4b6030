/** A sensitive value, by its offsets in the text. */
export interface Span {
  start: number;
  end: number;
  kind: string;
}

export function spanOf(start: number, value: string, kind: string): Span {
  return { start, end: start + value.length, kind };
}
