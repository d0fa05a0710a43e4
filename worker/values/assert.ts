/** Throws on a bug. These stay on in production: stopping is cheaper than wrong money. */
export function assert(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(`Assertion failed: ${message}`);
}

/** The first row of a query that cannot come back empty. */
export function only<T>(rows: readonly T[], what: string): T {
  const [row] = rows;
  assert(row !== undefined, `${what} exists`);
  return row;
}
