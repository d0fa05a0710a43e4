import type { Shop, Write } from "#domain/kernel";
import { addCommissionWrites, startHoldWrites, takeBackWrites, undoHoldWrites } from "#domain/money/earnings";
import { paymentOfOrder } from "#domain/selling/checkout";
import {
  beforeAndAfter,
  describeOrder,
  type Order,
  type OrdersChange,
  type PlacedOrder,
} from "#domain/selling/orders";

/** Gives each store sale its commission, in the order's own transaction. A margin of zero earns nothing. */
export function newCommissionWrites(shop: Shop, placed: readonly PlacedOrder[]): Write[] {
  const added = placed.flatMap((order) => {
    const { reference: orderReference, storeId: userId, commissionPesewas: amountPesewas } = order;
    return userId && amountPesewas
      ? { orderReference, userId, amountPesewas, memo: describeOrder(order) }
      : [];
  });
  return addCommissionWrites(shop, added);
}

/** Makes each commission follow its order. It adds nothing for an order that has none. */
export function changedCommissionWrites(shop: Shop, { steps }: OrdersChange): Write[] {
  const sales = beforeAndAfter(steps).filter(({ before }) => before.commissionPesewas > 0);
  const thatBecame = (stage: Stage): string[] =>
    sales.flatMap(({ before, after }) =>
      stageOf(after) === stage && stageOf(before) !== stage ? after.reference : [],
    );
  return [
    ...startHoldWrites(shop, thatBecame("delivered"), paymentOfOrder),
    ...undoHoldWrites(thatBecame("undelivered")),
    ...takeBackWrites(shop, thatBecame("lost")),
  ];
}

type Stage = "undelivered" | "delivered" | "lost";

function stageOf({ status, isRefunded, isRedelivering, commissionPesewas }: Order): Stage {
  // Booking a payment's reversal sets the order's commission to zero.
  if (isRefunded || commissionPesewas === 0) return "lost";
  return status === "completed" && !isRedelivering ? "delivered" : "undelivered";
}
