import { and, count, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { isByHand, isUnheld } from "#domain/fulfilment/delivery";
import { type Reads, type RowsOf, read, type Shop, unindexed } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { afa, type DataNetwork, dataNetworks } from "#values/networks";
import { ok, type Result } from "#values/result";
import { type Batch, batchesWhere } from "./batch";
import { batches } from "./tables";

export interface WaitingOrders {
  network: DataNetwork;
  /** Orders that only a person will deliver. */
  byHand: number;
  /** Orders that are queued for a supplier and not yet sent, as during a pause. */
  queued: number;
}

export interface Batchable {
  /** Only the networks that have waiting orders. */
  waiting: WaitingOrders[];
  /** Oldest first, and at most `maxOpenShown`. */
  open: Batch[];
}

const maxOpenShown = 20;

/** Every export layout needs a size, which an AFA registration or an offer such as "Unlimited" lacks. */
const isBatchable: SQL | undefined = and(isUnheld, ne(orders.network, afa), isNotNull(orders.sizeMb));

/** Matches the oldest waiting orders that can go in a batch. The index limits the scan to open orders. */
export function oldestBatchable(where: SQL | undefined, limit: number): SQL {
  return sql`${orders.id} in (select ${orders.id} from ${orders} indexed by orders_unheld
    where ${and(isBatchable, unindexed(where))} order by ${orders.id} limit ${limit})`;
}

export async function countBatchable(shop: Shop, admin: User): Promise<Result<Batchable>> {
  if (!handlesOrders(admin)) return adminsOnly;
  return ok((await readBatchable(shop, {})).batchable);
}

/** `others` are a page's own reads, which share the round trip. */
export async function readBatchable<R extends Reads>(
  shop: Shop,
  others: R,
): Promise<{ batchable: Batchable; rows: RowsOf<R> }> {
  const { db } = shop;
  const rows = await read(db, {
    ...others,
    queues: db
      .select({ network: orders.network, total: count(), byHand: sql<number>`sum(${isByHand(shop)})` })
      .from(orders)
      .where(isBatchable)
      // The unary plus stops SQLite from using the network index, which holds every order ever placed.
      .groupBy(sql`+${orders.network}`),
    open: batchesWhere(db, sql`${batches.closedAt} is null`, {
      orderBy: [sql`${batches.createdAt}`],
      limit: maxOpenShown,
    }),
  });
  const waiting = dataNetworks.flatMap((network) =>
    rows.queues
      .filter((row) => row.network === network)
      .map(({ total, byHand }) => ({ network, byHand, queued: total - byHand })),
  );
  return { batchable: { waiting, open: rows.open }, rows };
}
