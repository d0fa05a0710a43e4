export interface Row {
  measure: string;
  value: string;
  goal: string;
  holds: boolean;
}

/** Starts what it needs, measures, and stops it. */
export type Bench = () => Promise<Row[]>;

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Takes the measurements in turn, so that a busy moment falls on all alike. The first round only warms up. */
export async function inTurns(rounds: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const results = measurements.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [place, measure] of measurements.entries()) results[place].push(await measure());
  }
  return results.map((values) => median(values.slice(1)));
}
