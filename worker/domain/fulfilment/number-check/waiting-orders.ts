import { and, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { type User, visibleTo } from "#domain/people/accounts";
import { orderNamed, orders } from "#domain/selling/orders";
import { dayMs } from "#values/dates";
import { hasDelivered } from "./answers";
import { checkedNumbers } from "./tables";
import { newNumberSentence } from "./words";

/** An answer from longer than this before an order was placed says nothing about that order. */
const answerLeadMs = dayMs;

/**
 * The answers that call an order's number new: its supplier's, or any while no supplier has it. Names are
 * written out because Drizzle omits the table's name in a one-table query.
 */
const unlistedAnswers = sql`select 1 from ${checkedNumbers} checked
  where checked.receiver = orders.receiver and checked.supplier = coalesce(orders.supplier, checked.supplier)
    and not checked.is_listed and checked.answered_at > orders.created_at - ${answerLeadMs}`;

/** Matches the orders, open or not, whose number was new when last checked. */
export const wasNewNumber: SQL = sql`(orders.network = 'MTN' and exists (${unlistedAnswers}))`;

/** Matches the open orders whose number is still new, as far as the shop knows. */
export const waitsForListing: SQL = sql`(orders.network = 'MTN' and orders.status in ('pending', 'processing')
  and exists (${unlistedAnswers} and not ${hasDelivered(sql`checked.supplier`, sql`orders.receiver`)}))`;

/** Why this order is slow, if it waits for its number to be listed. It asks no supplier. */
export async function getNewNumberNote(shop: Shop, viewer: User, name: string): Promise<string | null> {
  const [order] = await shop.db
    .select({ receiver: orders.receiver, supplier: orders.supplier })
    .from(orders)
    .where(and(orderNamed(name), visibleTo(viewer, orders.userId), waitsForListing));
  return order ? newNumberSentence(order.receiver, longestWaitAt(shop, order.supplier)) : null;
}

function longestWaitAt(shop: Shop, supplier: SupplierName | null): number | null {
  return (supplier === null ? null : supplierOf(shop, supplier)?.numberCheck?.longestWaitDays) ?? null;
}
