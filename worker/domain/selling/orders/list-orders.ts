import { and, eq, type SQL, sql } from "drizzle-orm";
import {
  cleanReference,
  containsWords,
  type DateRange,
  type List,
  mergePage,
  parseList,
  readPage,
  type Search,
  type Shop,
  searchPage,
  shownCedis,
  shownDateTime,
  unindexed,
} from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User, users } from "#domain/people/accounts";
import type { Network } from "#values/networks";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { type BuyerOrder, forBuyer, isCancelled, type Order, ordersWhere } from "./order";
import { type ShownOrder, showOrders } from "./shown-order";
import { extractStatus, type StatusFilter, statusFilters } from "./status-filters";
import { matchesSupplier, type SupplierFilter, supplierParts } from "./supplier-filter";
import { orders } from "./tables";

export interface OrderQuery extends PageRequest, DateRange {
  search?: string | undefined;
  status?: StatusFilter | undefined;
  network?: Network | undefined;
  /** Limits the list to one lot, which is named by the reference of its first order. */
  lot?: string | undefined;
  /** Limits an admin's list to the sales of one store, which has its agent's id. */
  store?: string | undefined;
}

const shownPrice = shownCedis(orders.pricePesewas);
const shownColumns = [
  sql`'#' || ${orders.id}`,
  orders.network,
  orders.receiver,
  orders.offer,
  orders.reference,
  shownDateTime(orders.createdAt),
  sql`iif(${isCancelled}, 'cancelled', ${orders.status})`,
  sql`iif(${orders.isRefunded}, 'refunded', '')`,
];

export async function listOwnOrders(
  { db }: Shop,
  buyer: User,
  query: OrderQuery,
): Promise<Result<Page<BuyerOrder>>> {
  const { status, text } = readSearch(query, [...shownColumns, shownPrice, orders.customerName]);
  const network = query.network && eq(orders.network, query.network);
  const isOwn = eq(orders.userId, buyer.id);
  const chosen = query.lot
    ? and(ofLot(query.lot), unindexed(and(isOwn, ownStatus(status))))
    : and(isOwn, ownStatus(status));
  const list = parseList(orders, query, ordersWhere, (dates) => and(chosen, unindexed(network), dates, text));
  if (!list.ok) return list;
  const page = await readPage(db, list.value);
  return ok({ ...page, rows: page.rows.map(forBuyer) });
}

/** The admin's list. The caller supplies `searchFor`, since a search also looks at deliveries and batches. */
export async function pageOfAllOrders(
  { db }: Shop,
  admin: User,
  query: OrderQuery,
  searchFor: (search: string, text: SQL) => Search,
  supplier?: SupplierFilter,
): Promise<Result<Page<ShownOrder>>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { lot, store } = query;
  // Staff cannot search by price, since a match would reveal it.
  const amounts = isAdmin(admin) ? [shownPrice] : [];
  const columns = [...shownColumns, ...amounts, users.username, shownDateTime(orders.actedAt)];
  const { status, text, rest } = readSearch(query, columns);
  const chosen = statusAndNetwork(status, query.network);
  const dated = parseList(orders, query, ordersWhere);
  if (!dated.ok) return dated;
  const dates = dated.value.filters;
  const listOf = (filters: SQL | undefined): List<Order> => ({ ...dated.value, filters });
  const ofSupplier = supplier && matchesSupplier(supplier);
  const readRows = (): Promise<Page<Order>> => {
    if (lot) return readPage(db, listOf(and(ofLot(lot), unindexed(and(chosen, dates)), text, ofSupplier)));
    if (store) {
      const ofStore = listOf(and(eq(orders.storeId, store), dates, unindexed(and(chosen, ofSupplier))));
      return text ? searchPage(db, ofStore, searchFor(rest, text)) : readPage(db, ofStore);
    }
    if (text) return searchPage(db, listOf(and(chosen, dates)), narrowed(searchFor(rest, text), ofSupplier));
    if (!supplier) return readPage(db, listOf(and(chosen, dates)));
    return mergePage(db, dated.value, supplierParts(supplier, { status, network: query.network, dates }));
  };
  const page = await readRows();
  return ok({ ...page, rows: showOrders(admin, page.rows) });
}

/** As a filter, a condition with no index could make a search read every order to fill its window. */
function narrowed(search: Search, condition: SQL | undefined): Search {
  if (!condition) return search;
  const narrow = (match: SQL): SQL => sql`(${match}) and ${condition}`;
  return { ...search, keys: search.keys.map(narrow), text: search.text && narrow(search.text) };
}

/** A status typed in the search becomes the status filter, unless one is already set. */
function readSearch(
  { search = "", status }: OrderQuery,
  columns: Parameters<typeof containsWords>[1],
): { status: StatusFilter | undefined; text: SQL | undefined; rest: string } {
  const { filter, condition, rest } = extractStatus(search);
  const words = containsWords(rest, columns);
  return filter && !status
    ? { status: filter, text: words, rest }
    : { status, text: and(unindexed(condition), words), rest };
}

/** Nearly every order ends as delivered, so for that status the buyer's index is the better one. */
function ownStatus(status: StatusFilter | undefined): SQL | undefined {
  if (!status) return undefined;
  const condition = statusFilters[status];
  if (isUsual(status)) return unindexed(condition);
  if (status === "refunded") return condition;
  // Repeats the condition of `orders_uncompleted_by_user` exactly, so that SQLite uses that index.
  const stored = status === "pending" || status === "processing" ? status : "rejected";
  return and(eq(orders.status, stored), sql`${orders.status} != 'completed'`, unindexed(condition));
}

/** Picks the more selective index: by status, unless it is the usual one. Rejections have one on both. */
function statusAndNetwork(status: StatusFilter | undefined, network: Network | undefined): SQL | undefined {
  const [byStatus, byNetwork] = [status && statusFilters[status], network && eq(orders.network, network)];
  if (!status || !byNetwork || status === "rejected" || status === "rejectedByShop")
    return and(byStatus, byNetwork);
  return isUsual(status) ? and(byNetwork, unindexed(byStatus)) : and(byStatus, unindexed(byNetwork));
}

function isUsual(status: StatusFilter): boolean {
  return status === "completed" || status === "delivered";
}

/** A lot's orders share one creation time. Saying so lets SQLite page an index instead of sorting. */
function ofLot(name: string): SQL | undefined {
  const lot = cleanReference(name);
  return and(
    eq(orders.lot, lot),
    sql`${orders.createdAt} = (select first.created_at from ${orders} first where first.reference = ${lot})`,
  );
}
