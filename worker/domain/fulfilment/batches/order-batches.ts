import { eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { orderNamed, orders } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import type { Batch } from "./batch";
import { batches, batchOrders } from "./tables";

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
