import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { cleanReference, type Database, defineNews, type Keyset, type Read } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { bundleName } from "#values/networks";
import { type Refusal, refuse } from "#values/result";
import { afaRegistrations, orders } from "./tables";

/** A full order, with its cost and holder, which only an admin may see. Buyers get a `BuyerOrder`. */
export type Order = typeof orders.$inferSelect & {
  username: string;
  /** The buyer's own number, or the one that a guest paid from. */
  userPhone: string;
  /** The username of the agent in whose store a guest bought it. */
  storeAgent: string | null;
  /** The Ghana Card of an AFA order, masked. Null for a bundle, and once erased. */
  maskedCard: string | null;
  /** Its buyer cancelled it. Its status is then `rejected`. */
  isCancelled: boolean;
  /** It has a holder. A buyer may know that much, but not who it is. */
  isTaken: boolean;
};

type ShopsOwn =
  | "costPesewas"
  | "expectedCostPesewas"
  | "holderKind"
  | "holderId"
  | "supplier"
  | "supplierReference"
  | "lastEventNumber";

/** What its buyer may know of an order. */
export type BuyerOrder = Omit<Order, ShopsOwn> & {
  canCancel: boolean;
};

export const orderNews = defineNews<Order>("orders");

export const noSuchOrder: Refusal = refuse("not_found", "There is no such order.");

/**
 * Whether the buyer cancelled a row of `orders`, as a column or a condition. It checks the order's events,
 * since an admin could type any reason. Names are written out because Drizzle omits the table's name in a
 * one-table query.
 */
export const isCancelled: SQL<boolean> = sql`iif(orders.status = 'rejected', exists (
  select 1 from order_events as event where event.order_reference = orders.reference and event.kind = 'cancelled'
), 0)`.mapWith(Boolean);

export const isTaken: SQL<boolean> = sql`(orders.holder_kind is not null)`.mapWith(Boolean);

/** Who paid: a user's id, or a guest's number. Turns and limits go by this, since all guests share one account. */
export const payerOfOrder: SQL<string> = sql`coalesce(${orders.payerPhone}, ${orders.userId})`;

export const orderColumns = {
  ...getTableColumns(orders),
  username: users.username,
  userPhone: sql<string>`coalesce(${orders.payerPhone}, ${users.phone})`,
  storeAgent: sql<string | null>`(select username from ${users} as agent where agent.id = orders.store_id)`,
  maskedCard: afaRegistrations.maskedCard,
  isCancelled,
  isTaken,
};

/** The orders that match, oldest first unless a page says otherwise. */
export function ordersWhere(
  db: Database,
  where: SQL | undefined,
  page?: Pick<Keyset, "orderBy" | "limit">,
): Read<Order[]> {
  return db
    .select(orderColumns)
    .from(orders)
    .innerJoin(users, eq(users.id, orders.userId))
    .leftJoin(afaRegistrations, eq(afaRegistrations.orderReference, orders.reference))
    .where(where)
    .orderBy(...(page?.orderBy ?? [orders.id]))
    .limit(page?.limit ?? -1);
}

/** Matches an order by its reference or its number. */
export function orderNamed(name: string): SQL {
  const clean = cleanReference(name);
  return /^\d{1,15}$/.test(clean) ? eq(orders.id, Number(clean)) : eq(orders.reference, clean);
}

export function forBuyer(order: Order): BuyerOrder {
  const {
    costPesewas: _cost,
    expectedCostPesewas: _expected,
    supplier: _supplier,
    supplierReference: _reference,
    holderKind: _kind,
    holderId: _holder,
    lastEventNumber: _number,
    ...shown
  } = order;
  return { ...shown, canCancel: isUntaken(order) };
}

export function isUntaken(order: Pick<Order, "status" | "holderKind">): boolean {
  return order.status === "pending" && order.holderKind === null;
}

/** `MTN 5GB for 0240000011` */
export function describeOrder(order: Pick<Order, "network" | "offer" | "receiver">): string {
  return `${bundleName(order)} for ${order.receiver}`;
}
