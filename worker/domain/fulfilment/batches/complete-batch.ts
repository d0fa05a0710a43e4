import { eq } from "drizzle-orm";
import { auditWrite, changeOnce, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { type Step, stepWrites } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import { plural } from "#values/text";
import { canMarkFailed, readBatch, refuseClosed } from "./batch";
import { notifyFirstBuyers, notifyOtherBuyersWrites } from "./notify-buyers";
import { batches } from "./tables";

/** Closes the batch, completes every order in it that has not failed, and ends its hold on them. */
export async function completeBatch(
  shop: Shop,
  admin: User,
  name: string,
  idempotencyKey?: string,
): Promise<Result<{ delivered: number }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const content = ["complete_batch", name];
  const request = { actorId: admin.id, idempotencyKey, content };
  const completed = await changeOnce(shop, request, async () => {
    const found = await readBatch(db, name);
    if (!found.ok) return found;
    const { batch, items } = found.value;
    const { reference } = batch;
    const refusal = refuseClosed(batch);
    if (refusal) return refusal;
    const free = { holderKind: null, holderId: null, isRedelivering: false };
    const steps = items
      .filter(canMarkFailed)
      .map(
        ({ order }): Step =>
          order.status === "completed"
            ? { order, kind: "handed_over", change: free, note: `Delivered in batch ${reference}.` }
            : { order, kind: "completed", change: { ...free, status: "completed" } },
      );
    const all = items.map(({ order }) => order);
    return ok({
      writes: [
        db.update(batches).set({ closedAt: shop.now() }).where(eq(batches.id, batch.id)),
        ...stepWrites(shop, admin.id, steps),
        ...notifyOtherBuyersWrites(shop, reference, all),
        auditWrite(shop, admin.id, `completed batch ${reference} with ${plural(steps.length, "order")}`),
      ],
      receipt: { delivered: steps.length },
    });
  });
  if (completed.ok) await notifyFirstBuyers(shop, name);
  return completed;
}
