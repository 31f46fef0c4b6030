export interface Trial {
  /** Brings about the state to measure. Not timed. */
  before?(): unknown;
  timed(): unknown;
  after?(): unknown;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

/** Median milliseconds by name. Each round runs every trial once, so a busy moment falls on all of them alike. */
export async function interleave<Name extends string>(
  runs: number,
  trials: Record<Name, Trial>,
): Promise<Record<Name, number>> {
  const timings = Object.entries<Trial>(trials).map(([name, trial]) => ({ name, trial, times: [] as number[] }));
  for (let round = 0; round < runs; round++) {
    for (const { trial, times } of timings) {
      await trial.before?.();
      const start = performance.now();
      await trial.timed();
      times.push(performance.now() - start);
      await trial.after?.();
    }
  }
  return Object.fromEntries(timings.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
