/** What the person who asked was told. After an unanswered try, a refusal proves nothing. */
export type Told = "done" | "refused" | "unsure";

export function told({ ok, isSure }: { ok: boolean; isSure: boolean }): Told {
  if (ok) return "done";
  return isSure ? "refused" : "unsure";
}

/**
 * What people outside the shop did and were told. Every bundle has a receiver of its own, every
 * adjustment a reason and every mobile-money payment an amount, so each is traced without the shop's ids.
 */
export class Diary {
  readonly purchases: { userId: string; receivers: string[]; told: Told }[] = [];
  readonly adjustments: { userId: string; reason: string; pesewas: number; told: Told }[] = [];
  readonly checkouts: { userId: string; reference: string; pesewas: number; receiver?: string }[] = [];
  readonly momoPayments = new Map<number, { userId: string; transactionId: string }>();
  /** The price of each bundle that anyone asked for, by receiver. */
  readonly prices = new Map<string, number>();
  /** Rows that the shop said it had written. */
  readonly promises: { table: "orders" | "top_ups" | "payments"; reference: string; fields: object }[] = [];
  /** A receiver for each bundle that an admin sent. */
  readonly sentByHand: string[] = [];
  /** Receivers whose supplier went back on "delivered". */
  readonly takenBack = new Set<string>();
  /** Receivers whose order an admin rejected by force. */
  readonly forced = new Set<string>();
  /** Attempts that an admin found missing from the supplier's book. */
  readonly foundMissing = new Set<string>();
}
