import type { Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import type { Order } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { describeRefund, type RefundQuote } from "#values/refund-quote";
import { invalid, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { type BatchItem, canMarkFailed, readBatch } from "./batch";

/** What refunding these orders would come to now. It changes nothing. */
export async function quoteRefund(
  shop: Shop,
  admin: User,
  name: string,
  references: readonly string[],
): Promise<Result<RefundQuote>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const found = await readBatch(shop.db, name);
  if (!found.ok) return found;
  return mapOk(chosenOrders(found.value.items, new Set(references)), (orders) => quoteOf(admin, orders));
}

/** Those of the chosen orders that can still be refunded or redelivered. */
export function chosenOrders(items: BatchItem[], chosen: Set<string>): Result<Order[]> {
  if (chosen.size === 0) return invalid("references", "Tick at least one order.");
  const open = items.filter((item) => canMarkFailed(item) && chosen.has(item.order.reference));
  if (open.length > 0) return ok(open.map(({ order }) => order));
  return refuse(
    "wrong_status",
    "These orders were already refunded or redelivered, or are not in this batch.",
  );
}

/** Refuses the refund if its count or total differs from what the admin confirmed. */
export function refuseChanged(admin: User, orders: Order[], confirmed: RefundQuote): Refusal | undefined {
  const now = quoteOf(admin, orders);
  if (now.count === confirmed.count && now.totalPesewas === confirmed.totalPesewas) return undefined;
  return refuse(
    "amount_differs",
    `Nothing was refunded. You confirmed ${describeRefund(confirmed)}, but it now comes to ${describeRefund(now)}. Check the orders, then refund again.`,
  );
}

function quoteOf(viewer: User, orders: Order[]): RefundQuote {
  // What Paystack has already sent back to a card does not reach the wallet as well.
  const total = sumOf(orders, (order) => order.pricePesewas - order.reversedPesewas);
  return { count: orders.length, totalPesewas: isAdmin(viewer) ? total : null };
}
