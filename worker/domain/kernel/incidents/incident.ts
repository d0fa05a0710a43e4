import { and, eq, inArray } from "drizzle-orm";
import { among, insertRows } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import { announce } from "#domain/kernel/outbox/announce";
import type { Shop } from "#domain/kernel/shop";
import { touchAlerts } from "#domain/office/inbox/alerts/touch";
import { concerns } from "./tables";

/** Why something needs an admin, as the heading that it is listed under. */
export const causes = {
  work_paused: "Outgoing work is paused after a restore",
  books_differ: "The books do not add up",
  unknown_outcome: "Not known whether the supplier bought it",
  restored_order: "Open in the backup, and may have been sent since",
  restored_top_up: "Pending in the backup, and may have been approved since",
  failed_after_delivery: "Reported failed after it was completed",
  accepted_unexpectedly: "With the supplier after it was marked as not bought",
  delivered_unexpectedly: "Delivered after it was refunded or taken back from the supplier",
  payment_mismatch: "Paid with the wrong amount or currency",
  payment_disputed: "Disputed at Paystack",
  payment_refunded: "Refund at Paystack",
  momo_reversed: "A mobile-money payment was reversed",
  momo_withheld: "A mobile-money payment is withheld, and may be reversed",
  momo_fork: "Two mobile-money messages contradict each other",
  momo_gap: "A mobile-money message is missing or false",
  momo_silent: "The mobile-money phone is silent",
  supplier_out_of_funds: "Supplier out of funds",
  network_paused: "Sending paused after repeated refusals",
  supplier_refused: "Refused by the supplier",
  supplier_low_balance: "Supplier's balance is low",
  long_wait: "Waiting a long time at the supplier",
} as const;

export type Cause = keyof typeof causes;
export type Concern = typeof concerns.$inferSelect;
export type NewConcern = Pick<Concern, "cause" | "subject" | "detail">;

/** Raising a concern that is already open only rewords it and its alerts, so an admin hears of it once. */
export function raise(shop: Shop, raised: readonly NewConcern[]): Write[] {
  const createdAt = shop.now();
  const rows = raised.map((concern) => ({ ...concern, detail: concern.detail.slice(0, 1000), createdAt }));
  const subjects = raised.map(({ subject }) => subject);
  return [
    ...insertRows(
      concerns,
      rows,
      "on conflict do update set detail = excluded.detail where detail != excluded.detail",
    ),
    ...announce(shop, "concern_raised", subjects),
  ];
}

/** Gives an open concern, and the alerts that show it, what is true now. It opens none. */
export function reword(shop: Shop, { cause, subject, detail }: NewConcern): Write[] {
  const isIt = and(eq(concerns.subject, subject), eq(concerns.cause, cause));
  return [
    shop.db.update(concerns).set({ detail }).where(isIt),
    ...touchAlerts(shop, null, [subject], [cause]),
  ];
}

/** `actorId` is whom the alerts name as having settled them. */
export function settle(
  shop: Shop,
  settled: readonly Cause[],
  subjects: readonly string[],
  actorId: string | null = null,
): Write[] {
  if (subjects.length === 0) return [];
  return [
    shop.db.delete(concerns).where(and(among(concerns.subject, subjects), inArray(concerns.cause, settled))),
    ...touchAlerts(shop, actorId, subjects, settled),
  ];
}
