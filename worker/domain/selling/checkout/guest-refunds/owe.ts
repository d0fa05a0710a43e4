// The two ways in which money stays in the guests' wallet. Each adds its row in the same transaction.
import { sql } from "drizzle-orm";
import { among, insertRows, jsonChunks, type Shop, type Write } from "#domain/kernel";
import { selectedJobWrites } from "#domain/kernel/outbox";
import type { OrdersChange, Step } from "#domain/selling/orders";
import { type GuestRefundState, isStillOwed } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import { walletRefundOf } from "#values/refunds";
import { guestRefundJob } from "../jobs";
import type { Payment } from "../payment";
import { payments } from "../tables";
import type { GuestRefundRow } from "./guest-refund";
import { startJobWrites, stateFields } from "./move";
import { guestRefunds } from "./tables";

const forced = "The order was rejected by force, so its bundle may still arrive. Nothing is offered yet.";

/** Offers each guest the price of an order that was rejected or refunded, whoever did that. */
export function refundedGuestWrites(shop: Shop, { steps }: OrdersChange): Write[] {
  const refunded = steps.filter(({ order, change }) => isGuests(order) && change.isRefunded);
  if (refunded.length === 0) return [];
  const rows = refunded.map((step) => {
    const { reference, payerPhone, pricePesewas, reversedPesewas } = step.order;
    const { state, closedAt, nextCheckAt } = stateFields(shop, firstStateOf(step));
    const problem = state === "held" ? forced : "";
    return [reference, payerPhone, pricePesewas, reversedPesewas, state, problem, closedAt, nextCheckAt];
  });
  const isNew = among(
    guestRefunds.reference,
    refunded.map(({ order }) => order.reference),
  );
  const held = sql`select payment_reference as subject from ${guestRefunds} where ${isNew} and state = 'held'`;
  return [
    ...jsonChunks(rows).map(
      (json) => sql`
        insert into ${guestRefunds} (reference, order_reference, payer_phone, amount_pesewas, reversed_pesewas,
          state, problem, closed_at, next_check_at, changed_at, created_at, payment_reference, corrections)
        select value ->> 0, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5,
          value ->> 6, value ->> 7, ${shop.now()}, ${shop.now()}, paid.reference,
          (select count(*) from ${guestRefunds} as earlier where earlier.payment_reference = paid.reference)
        from json_each(${json}) cross join ${payments} as paid on paid.order_reference = value ->> 0`,
    ),
    ...(refunded.some(({ isForced }) => isForced) ? selectedJobWrites(shop, guestRefundJob, held) : []),
  ];
}

function firstStateOf({ order, isForced }: Step): GuestRefundState {
  if (walletRefundOf(order) === 0) return "reversed";
  return isForced ? "held" : "offered";
}

/** A payment that bought nothing. There is nothing to choose, so as a rule it starts on its way back at once. */
export function unspentPaymentWrites(
  shop: Shop,
  { reference, payerPhone }: Payment,
  amountPesewas: number,
  {
    state = "due",
    note = "",
    problem = "",
  }: Partial<Pick<GuestRefundRow, "state" | "note" | "problem">> = {},
): Write[] {
  const row = {
    reference,
    paymentReference: reference,
    payerPhone,
    amountPesewas,
    note,
    createdAt: shop.now(),
  };
  return [
    ...insertRows(guestRefunds, [{ ...row, ...stateFields(shop, state), problem }]),
    ...(isStillOwed(state) ? startJobWrites(shop, reference) : []),
  ];
}
