import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Network } from "#values/networks";
import type { Page, PageRequest } from "#values/page";
import { parsePhone } from "#values/phone";
import { allOk, mapOk, ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { joinUser, ofNamedUser } from "../accounts/named-user";
import { adminsOnly, handlesOrders, isAdmin } from "../accounts/permissions";
import { users } from "../accounts/tables";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { type DateRange, dateRange } from "../core/date-range";
import { indexedSearch, unindexed } from "../core/indexed-search";
import { type Keyset, keyset } from "../core/paging";
import { cleanReference } from "../core/random";
import { containsWords, shownCedis, shownDateTime } from "../core/search";
import type { Shop } from "../core/shop";
import { type BuyerOrder, forBuyer, type Order, orderNamed, ordersWhere } from "./order";
import { type ShownOrder, showOrders } from "./shown-order";
import { orders } from "./tables";

export interface OrderQuery extends PageRequest, DateRange {
  search?: string | undefined;
  status?: OrderStatus | undefined;
  network?: Network | undefined;
}

const shownPrice = shownCedis(orders.pricePesewas);
const shownColumns = [
  sql`'#' || ${orders.id}`,
  orders.network,
  orders.receiver,
  orders.offer,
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
  const page = await listOrders(shop, query, (dates) =>
    and(
      eq(orders.userId, buyer.id),
      ownStatus(query.status),
      unindexed(query.network && eq(orders.network, query.network)),
      dates,
      containsWords(query.search, [...shownColumns, shownPrice]),
    ),
  );
  return mapOk(page, (found) => ({ ...found, rows: found.rows.map(forBuyer) }));
}

export async function listAllOrders(
  shop: Shop,
  admin: User,
  query: OrderQuery & { lot?: string | undefined },
): Promise<Result<Page<ShownOrder>>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const page = await searchAllOrders(shop, admin, query);
  return mapOk(page, (found) => ({ ...found, rows: showOrders(admin, found.rows) }));
}

function searchAllOrders(
  shop: Shop,
  admin: User,
  query: OrderQuery & { lot?: string | undefined },
): Promise<Result<Page<Order>>> {
  // A search that matched a price would tell it to staff.
  const amounts = isAdmin(admin) ? [shownPrice] : [];
  const { search = "", lot } = query;
  const text = containsWords(search, [
    ...shownColumns,
    ...amounts,
    users.username,
    shownDateTime(orders.actedAt),
  ]);
  const chosen = statusAndNetwork(query);
  if (lot) return listOrders(shop, query, (dates) => and(ofLot(lot), unindexed(and(chosen, dates)), text));
  const phone = parsePhone(search);
  const keys = [
    orderNamed(search),
    ofLot(search),
    phone.ok ? eq(orders.receiver, phone.value) : undefined,
    ofNamedUser(orders.userId, search),
  ];
  return listOrders(shop, query, (dates, page) => {
    const filters = and(chosen, dates);
    return text
      ? indexedSearch({ table: orders, keys, text, join: joinUser(orders.userId), filters, page })
      : filters;
  });
}

async function listOrders(
  shop: Shop,
  query: OrderQuery,
  match: (dates: SQL | undefined, page: Keyset) => SQL | undefined,
): Promise<Result<Page<Order>>> {
  const parsed = allOk({ page: keyset(orders, query), dates: dateRange(orders.createdAt, query) });
  if (!parsed.ok) return parsed;
  const { page, dates } = parsed.value;
  const where = and(page.where, match(dates, page));
  const { rows } = await read(shop.db, { rows: ordersWhere(shop.db, where, page) });
  return ok(page.toPage(rows));
}

/** The second condition is spelt as `orders_uncompleted_by_user` is, so that SQLite uses that. */
function ownStatus(status: OrderStatus | undefined): SQL | undefined {
  const byStatus = status && eq(orders.status, status);
  if (status === "completed") return unindexed(byStatus);
  return byStatus && and(byStatus, sql`${orders.status} != 'completed'`);
}

/** Nearly every order ends as completed, so any other status is the shorter index to walk. */
function statusAndNetwork({ status, network }: OrderQuery): SQL | undefined {
  const [byStatus, byNetwork] = [status && eq(orders.status, status), network && eq(orders.network, network)];
  if (!byStatus || !byNetwork) return byStatus ?? byNetwork;
  // Spelt as `orders_rejected_by_network` is.
  if (status === "rejected") return and(sql`${orders.status} = 'rejected'`, byNetwork);
  return status === "completed" ? and(byNetwork, unindexed(byStatus)) : and(byStatus, unindexed(byNetwork));
}

/** A lot's orders share one instant. Told so, SQLite takes a page from an index and does not sort the lot. */
function ofLot(name: string): SQL | undefined {
  const lot = cleanReference(name);
  return and(
    eq(orders.lot, lot),
    sql`${orders.createdAt} = (select first.created_at from ${orders} first where first.reference = ${lot})`,
  );
}
