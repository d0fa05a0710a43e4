import { and, count, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { among, cleanReference, type Shop, unindexed } from "#domain/kernel";
import { type User, visibleTo } from "#domain/people/accounts";
import { type BuyerOrder, orderNamed, orders } from "#domain/selling/orders";
import { dayMs } from "#values/dates";
import { isOpen } from "#values/statuses";
import { hasDelivered } from "./answers";
import { checkedNumbers } from "./tables";
import { describeWaits } from "./words";

/** An answer from longer than this before an order was placed says nothing about that order. */
const answerLeadMs = dayMs;

const openStatuses = sql`('pending', 'processing')`;

/**
 * The answers that call an order's number new: its supplier's, or any while no supplier has it. Names are
 * written out because Drizzle omits the table's name in a one-table query.
 */
const unlistedAnswers = sql`from ${checkedNumbers} checked
  where checked.receiver = orders.receiver and checked.supplier = coalesce(orders.supplier, checked.supplier)
    and not checked.is_listed and checked.answered_at > orders.created_at - ${answerLeadMs}`;

/** Matches the orders, open or not, whose number was new when last checked. */
export const wasNewNumber: SQL = sql`(orders.network = 'MTN' and exists (select 1 ${unlistedAnswers}))`;

/** The suppliers at which an MTN order's number is still new, as far as the shop knows. It is a JSON list. */
const stillNewAt: SQL = sql`(select json_group_array(checked.supplier) ${unlistedAnswers}
  and not ${hasDelivered(sql`checked.supplier`, sql`orders.receiver`)})`;

/** Why some open orders are slow. It comes from stored answers, and no supplier is asked. */
export interface NewNumberWait {
  message: string;
  /** It explains every open order, so nothing else need be said of how long they take. */
  coversAll: boolean;
}

export function getOrderNewNumberWait(shop: Shop, viewer: User, name: string): Promise<NewNumberWait | null> {
  return waitWhere(shop, and(orderNamed(name), visibleTo(viewer, orders.userId)));
}

export function getLotNewNumberWait(shop: Shop, viewer: User, name: string): Promise<NewNumberWait | null> {
  // A lot's orders share a buyer and a time, so this index finds its open ones without reading the rest.
  const inLot = sql`orders.id in (select other.id from ${orders} head
    cross join ${orders} other indexed by orders_uncompleted_by_user
    where head.reference = ${cleanReference(name)} and other.lot = head.lot and other.user_id = head.user_id
      and other.created_at = head.created_at and other.status in ${openStatuses} and other.status != 'completed')`;
  return waitWhere(shop, and(inLot, unindexed(visibleTo(viewer, orders.userId))));
}

/** For orders that the caller has already been allowed to read. */
export async function newNumberWaitOf(
  shop: Shop,
  known: readonly BuyerOrder[],
): Promise<NewNumberWait | null> {
  const open = known.filter(({ status }) => isOpen(status));
  if (!open.some(({ network }) => network === "MTN")) return null;
  const ids = open.map(({ id }) => id);
  return waitWhere(shop, among(orders.id, ids));
}

async function waitWhere(shop: Shop, where: SQL | undefined): Promise<NewNumberWait | null> {
  const [found] = await shop.db
    .select({
      open: count(),
      waiting: sql<string>`json_group_array(json_array(orders.receiver, json(${stillNewAt})))
        filter (where ${wasNewNumber})`,
    })
    .from(orders)
    .where(and(where, unindexed(sql`orders.status in ${openStatuses}`)));
  const onceNew = JSON.parse(found?.waiting ?? "[]") as [receiver: string, newAt: SupplierName[]][];
  const waiting = onceNew.filter(([, newAt]) => newAt.length > 0);
  const message = describeWaits(
    waiting.map(([receiver, newAt]) => ({ receiver, longestWaitDays: longestWaitAt(shop, newAt) })),
  );
  return message === null ? null : { message, coversAll: waiting.length === found?.open };
}

function longestWaitAt(shop: Shop, suppliers: readonly SupplierName[]): number | null {
  const waits = suppliers.flatMap((name) => supplierOf(shop, name)?.numberCheck?.longestWaitDays ?? []);
  return waits.length > 0 ? Math.max(...waits) : null;
}
