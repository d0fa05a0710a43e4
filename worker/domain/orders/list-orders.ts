import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Network } from "#values/networks";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { keyset } from "../core/paging";
import { containsWords, shownCedis, shownDateTime } from "../core/search";
import type { Shop } from "../core/shop";
import { type BuyerOrder, forBuyer, type Order, ordersWhere } from "./order";
import { orders } from "./tables";

export interface OrderQuery extends PageRequest {
  search?: string | undefined;
  status?: OrderStatus | undefined;
  network?: Network | undefined;
}

const shownColumns = [
  sql`'#' || ${orders.id}`,
  orders.network,
  orders.receiver,
  orders.offer,
  shownCedis(orders.pricePesewas),
  orders.reference,
  shownDateTime(orders.createdAt),
  orders.status,
  sql`iif(${orders.isRefunded}, 'refunded', '')`,
];

export async function listOwnOrders(
  shop: Shop,
  buyer: User,
  query: OrderQuery,
): Promise<Result<Page<BuyerOrder>>> {
  const page = await listOrders(
    shop,
    query,
    and(eq(orders.userId, buyer.id), containsWords(query.search, shownColumns)),
  );
  return page.ok ? ok({ ...page.value, rows: page.value.rows.map(forBuyer) }) : page;
}

export async function listAllOrders(
  shop: Shop,
  admin: User,
  query: OrderQuery,
): Promise<Result<Page<Order>>> {
  if (!isAdmin(admin)) return adminsOnly;
  return listOrders(shop, query, containsWords(query.search, [...shownColumns, users.username]));
}

async function listOrders(
  shop: Shop,
  query: OrderQuery,
  match: SQL | undefined,
): Promise<Result<Page<Order>>> {
  const page = keyset(orders, query);
  if (!page.ok) return page;
  const where = and(
    match,
    query.status && eq(orders.status, query.status),
    query.network && eq(orders.network, query.network),
    page.value.where,
  );
  const { rows } = await read(shop.db, { rows: ordersWhere(shop.db, where, page.value) });
  return ok(page.value.toPage(rows));
}
