import { eq } from "drizzle-orm";
import { keyset, type Shop } from "#domain/kernel";
import { type ExportFile, exportRows } from "#domain/kernel/spreadsheets";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { orderNamed, orders } from "#domain/selling/orders";
import { assert } from "#values/assert";
import { type Bundle, type LayoutName, layouts } from "#values/batch-layouts";
import type { ExportFormat } from "#values/export-formats";
import type { Page, PageRequest } from "#values/page";
import { mapOk, ok, type Result } from "#values/result";
import {
  type Batch,
  type BatchItem,
  type BatchItemState,
  batchesWhere,
  readBatch,
  refuseRelease,
} from "./batch";
import { type Batchable, readBatchable } from "./batchable";
import { batches, batchOrders } from "./tables";

/** An order as a batch's screens show it. It has no price or cost, which staff may not see. */
export interface ShownBatchItem extends Bundle {
  reference: string;
  offer: string;
  username: string;
  state: BatchItemState;
  redeliveredIn: string | null;
}

export interface BatchView {
  batch: Batch;
  counts: Record<BatchItemState, number>;
  canRelease: boolean;
  /** What is exported: the orders that are still out, or in a completed batch those that were delivered. */
  bundles: Bundle[];
  /** The first `maxOthersShown` of the orders that are not in `bundles`. */
  others: ShownBatchItem[];
}

const maxOthersShown = 200;

export async function listBatches(
  shop: Shop,
  admin: User,
  request: PageRequest,
): Promise<Result<Batchable & { page: Page<Batch> }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const page = keyset(batches, request);
  if (!page.ok) return page;
  const found = batchesWhere(shop.db, page.value.where, page.value);
  const { batchable, rows } = await readBatchable(shop, { found });
  return ok({ ...batchable, page: page.value.toPage(rows.found) });
}

export type OrderBatch = Pick<Batch, "reference" | "isReleased">;

/** Every batch that an order has been in, oldest first. */
export async function listOrderBatches(
  { db }: Shop,
  admin: User,
  name: string,
): Promise<Result<OrderBatch[]>> {
  if (!handlesOrders(admin)) return adminsOnly;
  return ok(
    await db
      .select({ reference: batches.reference, isReleased: batches.isReleased })
      .from(orders)
      .innerJoin(batchOrders, eq(batchOrders.orderReference, orders.reference))
      .innerJoin(batches, eq(batches.reference, batchOrders.batchReference))
      .where(orderNamed(name))
      .orderBy(batches.id),
  );
}

export async function getBatch(shop: Shop, admin: User, name: string): Promise<Result<BatchView>> {
  if (!handlesOrders(admin)) return adminsOnly;
  return mapOk(await readBatch(shop.db, name), ({ batch, items }) => {
    const shown = items.map(showItem);
    const counts = {
      out: 0,
      delivered: 0,
      refunding: 0,
      refunded: 0,
      redelivered: 0,
      withdrawn: 0,
      released: 0,
    };
    for (const { state } of shown) counts[state]++;
    const exportedState: BatchItemState = batch.closedAt === null ? "out" : "delivered";
    const listed = shown.filter(({ state }) => state === exportedState);
    return {
      batch,
      counts,
      canRelease: !refuseRelease({ batch, items }),
      bundles: listed.map(({ receiver, sizeMb }) => ({ receiver, sizeMb })),
      others: shown.filter(({ state }) => state !== exportedState).slice(0, maxOthersShown),
    };
  });
}

export async function exportBatch(
  shop: Shop,
  admin: User,
  name: string,
  { layout, format }: { layout: LayoutName; format: ExportFormat },
): Promise<Result<ExportFile>> {
  return mapOk(await getBatch(shop, admin, name), ({ batch, bundles }) => {
    const sheet = { name: `${batch.network} ${batch.reference} ${layout}`, columns: layouts[layout].columns };
    return exportRows(shop, format, sheet, [bundles]);
  });
}

export function showItem({ order, state, failure }: BatchItem): ShownBatchItem {
  const { reference, receiver, offer, username, sizeMb } = order;
  assert(sizeMb !== null, "an order in a batch has a size");
  const redeliveredIn = failure?.redeliveredIn ?? null;
  return { reference, receiver, offer, username, sizeMb, state, redeliveredIn };
}
