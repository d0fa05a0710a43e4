/** A promise of the shop's that a run has broken. */
export class Violation extends Error {}

export function must(holds: unknown, promise: string, evidence: unknown): void {
  if (!holds) throw new Violation(`${promise}: ${JSON.stringify(evidence)}`);
}

/** Holds what a person was told against how many `times` their request acted. */
export function mustMatch(request: { told: string }, times: number): void {
  must(times <= 1, "A request acts once", request);
  must(request.told !== "done" || times === 1, "Nothing acknowledged is lost", request);
  must(request.told !== "refused" || times === 0, "A refused request does nothing", request);
}

/** Adds to what the model expects of two accounts. */
export type Move = (from: string, to: string, pesewas: number) => void;

export function grouped<Row>(rows: Row[], field: keyof Row): (key: unknown) => Row[] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows) groups.set(row[field], [...(groups.get(row[field]) ?? []), row]);
  return (key) => groups.get(key) ?? [];
}

export function total<Row>(rows: Row[], amountOf: (row: Row) => number): number {
  return rows.reduce((sum, row) => sum + amountOf(row), 0);
}
