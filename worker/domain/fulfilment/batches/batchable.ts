import { and, count, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { isByHand, isUnheld } from "#domain/fulfilment/delivery";
import { type Read, type RowsOf, read, type Shop, unindexed } from "#domain/kernel";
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

type BatchableReads = {
  waitingForBatch: Read<{ network: string; total: number; byHand: number }[]>;
  openBatches: Read<Batch[]>;
};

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
  return ok(toBatchable(await read(shop.db, batchableReads(shop))));
}

/** For a page that reads these together with its own rows, and then calls `toBatchable`. */
export function batchableReads(shop: Shop): BatchableReads {
  const { db } = shop;
  return {
    waitingForBatch: db
      .select({ network: orders.network, total: count(), byHand: sql<number>`sum(${isByHand(shop)})` })
      .from(orders)
      .where(isBatchable)
      // The unary plus stops SQLite from using the network index, which holds every order ever placed.
      .groupBy(sql`+${orders.network}`),
    openBatches: batchesWhere(db, sql`${batches.closedAt} is null`, {
      orderBy: [sql`${batches.createdAt}`],
      limit: maxOpenShown,
    }),
  };
}

export function toBatchable({ waitingForBatch, openBatches }: RowsOf<BatchableReads>): Batchable {
  const waiting = dataNetworks.flatMap((network) =>
    waitingForBatch
      .filter((row) => row.network === network)
      .map(({ total, byHand }) => ({ network, byHand, queued: total - byHand })),
  );
  return { waiting, open: openBatches };
}
