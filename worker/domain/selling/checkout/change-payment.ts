import { eq } from "drizzle-orm";
import { commit, insertRows, type Shop, type Write, withRetries } from "#domain/kernel";
import { watcherWrites } from "#domain/kernel/outbox";
import { assert } from "#values/assert";
import type { GuestRefundRow } from "./guest-refunds/guest-refund";
import { guestRefundChangeWrites } from "./guest-refunds/refund-writes";
import { type NewEntry, type PaymentRecord, readRecord } from "./history";
import type { Payment } from "./payment";
import { paymentIncidentWrites } from "./payment-incidents";
import { paymentEvents, payments } from "./tables";

export interface PaymentChange {
  /** What to add to the history. */
  entries: NewEntry[];
  fields?: Partial<Payment>;
  guestRefund?: Partial<GuestRefundRow> | undefined;
}

/**
 * The statements that change a payment: its history, its row, its guest's refund and its incidents. Each entry takes the
 * history's next number, which is unique, so they fail if the payment has changed since it was read.
 */
export function paymentWrites(
  shop: Shop,
  actorId: string | null,
  before: PaymentRecord,
  change: PaymentChange,
): Write[] {
  const { reference } = before.payment;
  assert(change.entries.length > 0, "a change to a payment is in its history");
  const rows = change.entries.map((entry, place) => ({
    ...entry,
    paymentReference: reference,
    number: before.history.length + place + 1,
    createdAt: shop.now(),
  }));
  return [
    ...insertRows(paymentEvents, rows),
    ...(change.fields
      ? [shop.db.update(payments).set(change.fields).where(eq(payments.reference, reference))]
      : []),
    ...guestRefundChangeWrites(shop, actorId, before, change),
    ...paymentIncidentWrites(shop, actorId, before, applyChange(before, change)),
    ...watcherWrites(shop, [reference]),
  ];
}

/** Applies a change that moves no money, deciding again after a lost race. An empty one does nothing. */
export function changePayment(
  shop: Shop,
  reference: string,
  decide: (record: PaymentRecord) => PaymentChange,
): Promise<PaymentRecord> {
  return withRetries(shop, async () => {
    const before = await readRecord(shop, reference);
    const change = decide(before);
    if (change.entries.length === 0) return before;
    await commit(shop.db, paymentWrites(shop, null, before, change));
    return applyChange(before, change);
  });
}

export function applyChange(
  { payment, history, guestRefund }: PaymentRecord,
  change: PaymentChange,
): PaymentRecord {
  const added = change.entries.map(({ key, report = null }) => ({ key, report }));
  return {
    payment: { ...payment, ...change.fields },
    history: [...history, ...added],
    guestRefund: guestRefund && { ...guestRefund, ...change.guestRefund },
  };
}
