// A restore takes back a refund to a wallet, but not one to a guest. So a guest's order that is open in the
// backup is not sent again until Paystack has been asked whether it was refunded since.
import { and, eq, inArray } from "drizzle-orm";
import { among, type Database, type RowsOf, type Shop } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { takesCards } from "#domain/selling/checkout";
import type { Order } from "#domain/selling/orders";
import { payments } from "#tables/selling/checkout";
import { isGuests } from "#values/guests";
import { type Refusal, refuse } from "#values/result";
import { reconciliation } from "./findings";
import { restoreFindings } from "./tables";

export function refundedGuestReads(db: Database, orderReferences: readonly string[]) {
  const { kind, state, reference } = restoreFindings;
  return {
    stop: restoreStop.query(db),
    reconciling: reconciliation.query(db),
    refunded: db
      .select({ order: payments.orderReference })
      .from(restoreFindings)
      .innerJoin(payments, eq(payments.reference, reference))
      .where(
        and(
          eq(kind, "refund"),
          inArray(state, ["unchecked", "differs"]),
          among(payments.orderReference, orderReferences),
        ),
      ),
  };
}

export function refuseIfMaybeRefunded(
  shop: Shop,
  order: Order,
  { stop, reconciling, refunded }: RowsOf<ReturnType<typeof refundedGuestReads>>,
): Refusal | undefined {
  if (!isGuests(order) || !restoreStop.from(stop).isStopped) return undefined;
  if (refunded.some((payment) => payment.order === order.reference))
    return refuse(
      "wrong_status",
      "Paystack has refunded this guest since the backup, so reject the order instead.",
    );
  return takesCards(shop) && reconciliation.from(reconciling).askedAt === 0
    ? refuse(
        "stopped_after_restore",
        "This guest may have been refunded since the backup. A full admin must first ask Paystack, under Reconcile.",
      )
    : undefined;
}
