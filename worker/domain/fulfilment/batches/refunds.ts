import { and, eq } from "drizzle-orm";
import { among, auditWrite, logError, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import {
  nameOrders,
  type Order,
  orderNews,
  orders,
  ordersWhere,
  refundTransfers,
  type Step,
  stepWrites,
} from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { ok, type Result } from "#values/result";
import { readBatch } from "./batch";
import { gapMs, walletsAtOnce } from "./notify-buyers";

/** The payload is the batch's reference. */
export const refundBatchJob = defineJob("refund_batch", { lane: "shop" });

/** Long enough for the request that owes a few refunds to have paid them itself. */
const safetyNetMs = 30_000;

export function refundJobWrites(shop: Shop, reference: string, failed: readonly Order[]): Write[] {
  const isFew = new Set(failed.map(({ userId }) => userId)).size <= walletsAtOnce;
  return jobWrites(shop, refundBatchJob, [reference], isFew ? safetyNetMs : 0);
}

export const refundBatch = handle(refundBatchJob, async (shop, reference) => {
  const { isMore, problem } = await payRefunds(shop, reference, { onlyIfFew: false });
  if (problem) return { end: "failed", problem };
  return isMore ? { end: "again", afterMs: gapMs } : done;
});

/** Pays a batch's owed refunds to the next wallets, one command each. One wallet's error stops no other. */
export async function payRefunds(
  shop: Shop,
  reference: string,
  { onlyIfFew }: { onlyIfFew: boolean },
): Promise<{ isMore: boolean; problem?: string | undefined }> {
  const found = await readBatch(shop.db, reference);
  if (!found.ok) return { isMore: false, problem: found.message };
  const owed = found.value.items.flatMap(({ order, failure, state }) =>
    failure && state === "refunding" ? [{ ...failure, userId: order.userId }] : [],
  );
  const groups = [...groupBy(owed, (one) => `${one.userId} ${one.actorId} ${one.reason}`).values()];
  const isMore = groups.length > walletsAtOnce;
  if (isMore && onlyIfFew) return { isMore };
  const problems = await Promise.all(
    groups.slice(0, walletsAtOnce).map(async (failures) => {
      const [first] = failures;
      if (!first) return undefined;
      const { userId, actorId, reason } = first;
      const input = { references: failures.map(({ orderReference }) => orderReference), reason };
      return runCommand(shop, refundFailuresCommand, { userId, actorId, input }).then(
        (paid) => (paid.ok ? undefined : paid.message),
        (error: unknown) => {
          logError("A batch's refund failed", error);
          return "A wallet could not be reached. The log has the error.";
        },
      );
    }),
  );
  return { isMore, problem: problems.find(Boolean) };
}

/** Refunds one buyer's failed orders. An open order is rejected, and a completed one keeps its status. */
export const refundFailuresCommand = defineCommand({
  kind: "refund_batch_failures",
  reads: (db, { references }: { references: string[]; reason: string }, ownerId) => ({
    orders: ordersWhere(db, and(among(orders.reference, references), eq(orders.userId, ownerId))),
  }),
  decide(shop, { owner, actorId, input: { reason } }, facts): Result<Change<{ refunded: string[] }>> {
    const owed = facts.orders.filter((order) => !order.isRefunded);
    const change = { reason, isRefunded: true, isRedelivering: false };
    const steps = owed.map(
      (order): Step =>
        order.status === "completed"
          ? { order, kind: "refunded", change, note: reason }
          : { order, kind: "rejected", change: { ...change, status: "rejected" }, note: reason },
    );
    const action = `refunded ${nameOrders(owed)}: ${reason}`;
    return ok({
      transfers: owed.flatMap(refundTransfers),
      writes:
        owed.length > 0
          ? [...stepWrites(shop, actorId, steps), auditWrite(shop, actorId, action, owner.id)]
          : [],
      receipt: { refunded: owed.map(({ reference }) => reference) },
    });
  },
  readBack: (db, { refunded }: { refunded: string[] }) => ({
    orders: ordersWhere(db, among(orders.reference, refunded)),
  }),
  news: (after) => orderNews.of(after.orders),
});
