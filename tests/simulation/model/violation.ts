/** A promise of the shop's that a run has broken. */
export class Violation extends Error {}

export function must(holds: unknown, promise: string, evidence: unknown): void {
  if (!holds) throw new Violation(`${promise}: ${JSON.stringify(evidence)}`);
}

export function grouped<Row>(rows: Row[], field: keyof Row): (key: unknown) => Row[] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows) groups.set(row[field], [...(groups.get(row[field]) ?? []), row]);
  return (key) => groups.get(key) ?? [];
}

export function total<Row>(rows: Row[], amountOf: (row: Row) => number): number {
  return rows.reduce((sum, row) => sum + amountOf(row), 0);
}
