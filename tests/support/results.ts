import type { Result } from "#values/result";

/** The value of a result that the test needs to be a success. */
export function succeeded<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`Refused with ${result.code}: ${result.message}`);
  return result.value;
}

/** How many ended each way: `{ ok: 10, insufficient_balance: 40 }`. */
export function tally(results: Result<unknown>[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const result of results) {
    const outcome = result.ok ? "ok" : result.code;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  return counts;
}

export function atOnce<T>(count: number, work: (place: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, place) => work(place)));
}
