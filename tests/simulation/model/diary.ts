/** What the person who asked was told. After an unanswered try, a refusal proves nothing. */
export type Told = "done" | "refused" | "unsure";

export function told({ ok, isSure }: { ok: boolean; isSure: boolean }): Told {
  if (ok) return "done";
  return isSure ? "refused" : "unsure";
}

export interface GuestCheckout {
  payerPhone: string;
  /** The first, and each that the guest tried to correct it to. */
  receivers: string[];
  agentId: string | undefined;
  /** What the store's agent pays for the bundle, or the shop's own price for a guest. */
  ownPrice: number;
  /** Each price that it may have had, since a store's prices change during a checkout. */
  prices: number[];
}

/** `wasSuspended` means that her store was so from before the request until after its answer. */
type Withdrawal = { userId: string; pesewas: number; told: Told; wasSuspended: boolean };

/**
 * What people outside the shop did and were told. Every bundle has a receiver of its own, every
 * adjustment a reason, every payer and payout a phone, and every mobile-money payment and move of earnings an
 * amount, so each is traced without the shop's ids.
 */
export class Diary {
  readonly purchases: { userId: string; receivers: string[]; told: Told }[] = [];
  /** Credits, debits and write-offs. `account` is the shop's side of each. */
  readonly adjustments: {
    userId: string;
    reason: string;
    pesewas: number;
    account: "adjustments" | "losses";
    allowDebt?: boolean;
    told: Told;
  }[] = [];
  readonly checkouts: { userId: string; reference: string; pesewas: number; receiver?: string }[] = [];
  readonly momoPayments = new Map<number, { userId: string; transactionId: string }>();
  readonly promptedPurchases: { userId: string; payerPhone: string; pesewas: number; receiver?: string }[] =
    [];
  readonly guestCheckouts: GuestCheckout[] = [];
  /** By a guest's payment: when the shop took Paystack's word that some of it had gone back unasked. */
  readonly chargebacks = new Map<string, number>();
  /** Guests' refunds that an admin paid by hand, or cancelled because the bundle arrived. */
  readonly settlements: {
    reference: string;
    action: "by_hand" | "keep";
    pesewas: number;
    note: string;
    begunAt: number;
    told: Told;
  }[] = [];
  readonly moves: Withdrawal[] = [];
  readonly payouts: (Withdrawal & { phone: string })[] = [];
  /** What the shop confirmed of payouts that ended with no transfer. */
  readonly payoutEndings: { phone: string; ending: "cancelled" | "declined" | "paid by hand" }[] = [];
  /** The price of each bundle that a signed-in buyer asked for, by receiver. */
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
  /** Guests' receivers for whom an admin found no bundle, and so offered the refund. */
  readonly foundUndelivered = new Set<string>();
  #phones = 0;

  /** A number that nobody else has. */
  newPhone(prefix: string): string {
    return `${prefix}${String(this.#phones++).padStart(7, "0")}`;
  }
}
