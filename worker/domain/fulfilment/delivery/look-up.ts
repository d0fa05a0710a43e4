import { and, eq, inArray, notExists } from "drizzle-orm";
import { type SupplyRequest, supplierOf } from "#domain/fulfilment/suppliers";
import { commit, type Shop, withRetries } from "#domain/kernel";
import { withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { done, handle, jobWrites, withoutQueued } from "#domain/kernel/outbox";
import { orders } from "#domain/selling/orders";
import { dayMs, hourMs } from "#values/dates";
import { afa } from "#values/networks";
import { isOpen } from "#values/statuses";
import {
  type Attempt,
  type AttemptContext,
  attemptWrites,
  followAttemptJob,
  holdsOrder,
  isInFlight,
  isOutstanding,
  lookUpOnceJob,
  readAttemptContext,
  type SupplierReport,
} from "./attempt";
import { handOverStep, requestFor } from "./claim";
import { attemptIncidentWrites } from "./consequences";
import { commitSteps, recordReport } from "./record-report";
import { attempts } from "./tables";
import { isClearFor } from "./waiting";

/** If the supplier still cannot find a reference after this many sends, an admin must decide. */
export const maxSends = 4;

/** Most bundles arrive within minutes, and a registration within a few working days. */
const longWaitMs = { bundle: 2 * hourMs, afa: 5 * dayMs };
/** Ten times the longest wait that suppliers report. The order then stays with an admin. */
export const followForMs = 30 * dayMs;
const shortestGapMs = 40_000;
/** Keeps a large lot to two look-ups a second, which leaves the lane free for sending. */
const gapForEachInLotMs = 500;

/** Looks an attempt up, less and less often, until it ends. A long wait only alerts an admin. */
export const followAttempt = handle(followAttemptJob, async (shop, { reference }) => {
  const before = await readAttemptContext(shop, reference);
  if (!before || !isOutstanding(before.attempt)) return done;
  await lookUp(shop, before);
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
  if (context) await lookUp(shop, context);
  return done;
});

/** Queues a look-up of each attempt, unless one is already queued and has not started. */
export async function queueLookUps(shop: Shop, asked: readonly Attempt[]): Promise<void> {
  await commit(shop.db, jobWrites(shop, lookUpOnceJob, await withoutQueued(shop, lookUpOnceJob, asked)));
}

/** Asks the supplier about an attempt, if it can be asked, and acts on the answer. */
async function lookUp(shop: Shop, { attempt, order }: AttemptContext): Promise<void> {
  const { reference } = attempt;
  const supplier = supplierOf(shop, attempt.supplier);
  if (!supplier?.lookUp) return;
  const report: SupplierReport = { source: "look_up", ...(await supplier.lookUp(attempt)) };
  // The first call may still arrive, so a resend is safe only if the supplier refuses repeats.
  const isResendSafe = report.outcome === "not_found" && supplier.refusesRepeatsOn.includes(order.network);
  const request = isResendSafe && (await withRetries(shop, () => claimResend(shop, reference, report)));
  await recordReport(
    shop,
    reference,
    request ? { source: "resend", ...(await supplier.buy(request)) } : report,
  );
}

/**
 * Records a resend before it is made, and returns its request if one is due. It adds an order event, so it
 * loses a race with a forced rejection.
 */
async function claimResend(
  shop: Shop,
  reference: string,
  report: SupplierReport,
): Promise<SupplyRequest | undefined> {
  const { db } = shop;
  const context = await readAttemptContext(shop, reference);
  if (!context || !holdsOrder(context)) return undefined;
  const { attempt, order } = context;
  const isDue = attempt.state === "unknown" && attempt.sends < maxSends && !isInFlight(attempt, shop.now());
  if (!isDue || !isOpen(order.status)) return undefined;
  const clear = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.id, order.id), isClearFor(shop, attempt.supplier)));
  if (clear.length === 0) return undefined;
  const request = await requestFor(shop, order, attempt);
  await commitSteps(
    shop,
    null,
    [handOverStep(shop, order, attempt, "Sent again")],
    attemptWrites(shop, attempt, report, { sends: attempt.sends + 1, sentAt: shop.now() }),
  );
  return request;
}

async function flagIfStuck(shop: Shop, context: AttemptContext, ageMs: number): Promise<void> {
  const { db } = shop;
  const { attempt, order, lastReport } = context;
  const kind = "long_wait";
  const isEarly = ageMs < longWaitMs[order.network === afa ? "afa" : "bundle"];
  if (attempt.state === "unknown" || isEarly || attempt.longWaitEvent === order.lastEventNumber) return;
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
    remember,
    // The order may have ended since it was read, and nothing would then settle the incident.
    withdrawIncidentsWrite(db, { kinds: [kind], subject: order.reference }, notExists(stillStuck)),
  ]);
}
