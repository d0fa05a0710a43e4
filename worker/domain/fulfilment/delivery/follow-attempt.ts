import { and, eq, inArray, notExists } from "drizzle-orm";
import { commit, done, handle, type Shop, withdrawIncidentsWrite } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { dayMs, hourMs } from "#values/dates";
import { afa } from "#values/networks";
import { isOpen } from "#values/statuses";
import { type AttemptContext, holdsOrder, isOutstanding, readAttemptContext } from "./attempt";
import { attemptIncidentWrites } from "./consequences";
import { followAttemptJob, lookUpOnceJob } from "./jobs";
import { lookUp } from "./look-up";
import { supplierOf } from "./supplier";
import { attempts } from "./tables";

/** Most bundles arrive within minutes, and a registration within a few working days. */
const longWaitMs = { bundle: 2 * hourMs, afa: 5 * dayMs };
/** Ten times the longest wait that suppliers report. The order then stays with an admin. */
const followForMs = 30 * dayMs;
const shortestGapMs = 40_000;
/** Keeps a large lot to two look-ups a second, which leaves the lane free for sending. */
const gapForEachInLotMs = 500;

/** Looks an attempt up, less and less often, until it ends. A long wait only alerts an admin. */
export const followAttempt = handle(followAttemptJob, async (shop, { reference }) => {
  const before = await readAttemptContext(shop, reference);
  if (!before || !isOutstanding(before.attempt)) return done;
  await lookUp(shop, before.attempt);
  const context = await readAttemptContext(shop, reference);
  if (!context || !isOutstanding(context.attempt)) return done;
  const { attempt, order } = context;
  const ageMs = shop.now() - attempt.createdAt;
  if (isOpen(order.status) && holdsOrder(context)) await flagIfStuck(shop, context, ageMs);
  else if (!supplierOf(shop, attempt.supplier)?.lookUp) return done;
  if (ageMs > followForMs) return done;
  const gapMs = Math.max(shortestGapMs, Math.round(ageMs / 3), order.lotSize * gapForEachInLotMs);
  return { end: "again", afterMs: Math.min(gapMs, hourMs) };
});

/** One extra look-up. It asks about an ended attempt too, since a supplier can change its answer. */
export const lookUpOnce = handle(lookUpOnceJob, async (shop, { reference }) => {
  const context = await readAttemptContext(shop, reference);
  if (context) await lookUp(shop, context.attempt);
  return done;
});

async function flagIfStuck(shop: Shop, context: AttemptContext, ageMs: number): Promise<void> {
  const { db } = shop;
  const { attempt, order, lastReport } = context;
  const kind = attempt.state === "unknown" ? "unknown_outcome" : "long_wait";
  const isLongWait = kind === "long_wait";
  const isEarly = ageMs < longWaitMs[order.network === afa ? "afa" : "bundle"];
  if (isLongWait && (isEarly || attempt.longWaitEvent === order.lastEventNumber)) return;
  const remember = db
    .update(attempts)
    .set({ longWaitEvent: order.lastEventNumber })
    .where(eq(attempts.reference, attempt.reference));
  const stillStuck = db
    .select({ id: orders.id })
    .from(orders)
    .innerJoin(attempts, eq(attempts.reference, orders.holderId))
    .where(
      and(
        eq(orders.id, order.id),
        inArray(orders.status, ["pending", "processing"]),
        eq(attempts.state, attempt.state),
      ),
    );
  await commit(db, [
    ...attemptIncidentWrites(shop, context, kind, lastReport?.reply ?? "No reply was recorded."),
    ...(isLongWait ? [remember] : []),
    // The order may have ended since it was read, and nothing would then settle the incident.
    withdrawIncidentsWrite(db, { kinds: [kind], subject: order.reference }, notExists(stillStuck)),
  ]);
}
