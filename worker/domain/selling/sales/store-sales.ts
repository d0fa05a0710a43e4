import { and, eq, type SQL } from "drizzle-orm";
import { type Database, type Keyset, keyset, type Read, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { isCancelled, isTaken, type Order, orders } from "#domain/selling/orders";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { refuseNonSeller } from "./agents-only";
import { countsAsSale } from "./figures";

/** All that an agent may know of a guest's order: nothing of its payer, its supplier or the shop's cost. */
const saleColumns = {
  id: orders.id,
  reference: orders.reference,
  network: orders.network,
  offer: orders.offer,
  receiver: orders.receiver,
  pricePesewas: orders.pricePesewas,
  commissionPesewas: orders.commissionPesewas,
  reversedPesewas: orders.reversedPesewas,
  status: orders.status,
  isRefunded: orders.isRefunded,
  isRedelivering: orders.isRedelivering,
  isCancelled,
  isTaken,
  createdAt: orders.createdAt,
};
type SaleRow = Pick<Order, keyof typeof saleColumns>;

/** Its commission is zero unless it counts. */
export type StoreSale = Omit<SaleRow, "reversedPesewas"> & { isReversed: boolean; counts: boolean };

/** What guests have bought in the agent's own store, newest first. */
export async function listStoreSales(
  { db }: Shop,
  agent: User,
  request: PageRequest,
): Promise<Result<Page<StoreSale>>> {
  const page = refuseNonSeller(agent) ?? keyset(orders, request);
  if (!page.ok) return page;
  return ok(page.value.toPage((await storeSalesOnPage(db, agent.id, page.value)).map(toStoreSale)));
}

export function storeSalesOnPage(db: Database, agentId: string, page: Keyset): Read<SaleRow[]> {
  return storeSalesWhere(db, and(page.where, eq(orders.storeId, agentId)), page);
}

export function storeSalesWhere(
  db: Database,
  where: SQL | undefined,
  { orderBy, limit }: Pick<Keyset, "orderBy" | "limit">,
): Read<SaleRow[]> {
  return db
    .select(saleColumns)
    .from(orders)
    .where(where)
    .orderBy(...orderBy)
    .limit(limit);
}

export function toStoreSale(row: SaleRow): StoreSale {
  const { reversedPesewas, ...sale } = row;
  const counts = countsAsSale(row);
  return {
    ...sale,
    commissionPesewas: counts ? sale.commissionPesewas : 0,
    isReversed: reversedPesewas > 0,
    counts,
  };
}
