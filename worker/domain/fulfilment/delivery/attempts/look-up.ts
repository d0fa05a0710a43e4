import { and, eq, inArray, notExists } from "drizzle-orm";
import {
  type LookUpAnswer,
  type Supplier,
  type SupplyRequest,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { commit, type Shop, withRetries } from "#domain/kernel";
import { withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { done, handle, type JobOutcome, jobWrites, withoutQueued } from "#domain/kernel/outbox";
import { orders } from "#domain/selling/orders";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { afa } from "#values/networks";
import { isOpen } from "#values/statuses";
import { isSilent, outagesInForce } from "../health/outages";
import { isUnpausedAndFunded } from "../routes/waiting";
import { attempts } from "../tables";
import {
  type Attempt,
  type AttemptContext,
  attemptWrites,
  type ContextWithOutages,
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
import { recordSeen, recordUnseen } from "./other-key";
import { commitSteps, recordReport } from "./record-report";
import { isUnderOtherKey, mayAskByRepeating, mayResend } from "./resend-rules";

/** Most bundles arrive within minutes, and a registration within a few working days. */
const longWaitMs = { bundle: 2 * hourMs, afa: 5 * dayMs };
/** Ten times the longest wait that suppliers report. The order then stays with an admin. */
export const followForMs = 30 * dayMs;
const shortestGapMs = 40_000;
/** Keeps a large lot to two look-ups a second, which leaves the lane free for sending. */
const gapForEachInLotMs = 500;

/** An attempt whose ending may not be final is asked about again at these ages. */
const recheckAtMs = [10 * minuteMs, 2 * hourMs] as const;

/** Looks an attempt up, less and less often, until it ends. A long wait only alerts an admin. */
export const followAttempt = handle(followAttemptJob, async (shop, { reference }) => {
  const before = await readAttemptContext(shop, reference);
  if (!before || !isOutstanding(before.attempt)) return recheck(shop, before);
  // The outage of a supplier that has been disconnected never ends.
  if (!before.outages.some(isSilent) || !supplierOf(shop, before.attempt.supplier))
    await lookUp(shop, before);
  const context = await readAttemptContext(shop, reference);
  if (!context || !isOutstanding(context.attempt)) return recheck(shop, context);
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

/** Asks again about an attempt that has ended, if it may have changed since and the webhook may be lost. */
async function recheck(shop: Shop, context: ContextWithOutages | undefined): Promise<JobOutcome> {
  if (!context || !mayStillChange(context.attempt)) return done;
  if (!supplierOf(shop, context.attempt.supplier)?.lookUp) return done;
  const [first, last] = recheckAtMs;
  const ageMs = shop.now() - context.attempt.sentAt;
  if (ageMs < first) return { end: "again", afterMs: first - ageMs };
  const outcome = context.outages.some(isSilent) ? "unknown" : await lookUp(shop, context);
  // One that has come back to life has been given a job of its own.
  if (outcome === "accepted" && context.attempt.state === "not_bought") return done;
  if (ageMs < last) return { end: "again", afterMs: last - ageMs };
  return outcome === "unknown" && ageMs < dayMs ? { end: "again", afterMs: hourMs } : done;
}

/**
 * A supplier may say "delivered" as soon as its own upstream has accepted. And a call that it held up may go
 * through after it has truthfully told an admin that nothing was bought.
 */
function mayStillChange({ state, sendResult }: Attempt): boolean {
  return state === "not_bought" || (state === "delivered" && sendResult === "delivered");
}

/** Asks the supplier about an attempt, if it can be asked, and acts on the answer. Gives that answer. */
async function lookUp(shop: Shop, context: AttemptContext): Promise<SupplierReport["outcome"]> {
  const { attempt, order } = context;
  const { reference } = attempt;
  const supplier = supplierOf(shop, attempt.supplier);
  if (!supplier && isUnderOtherKey(shop, attempt)) await recordUnseen(shop, reference);
  if (!supplier?.lookUp) return "unknown";
  const found = await supplier.lookUp(attempt);
  const isRepeatDue = found.outcome === "out_of_reach" && mayAskByRepeating(shop, context);
  const answer = isRepeatDue ? await askByRepeating(supplier, await requestFor(shop, order, attempt)) : found;
  const isMissing = answer.outcome === "not_found" || answer.outcome === "out_of_reach";
  if (isMissing && isUnderOtherKey(shop, attempt)) {
    await recordUnseen(shop, reference);
    return "unknown";
  }
  if (answer.outcome !== "unknown") await recordSeen(shop, attempt);
  const report: SupplierReport = { source: "look_up", ...answer };
  const isResendDue = isMissing && mayResend(shop, attempt, order);
  const request = isResendDue && (await withRetries(shop, () => claimResend(shop, reference, report)));
  await recordReport(
    shop,
    reference,
    request ? { source: "resend", ...(await supplier.buy(request)) } : report,
  );
  return report.outcome;
}

/** A supplier answers a reference that it already has with that order as it now stands. */
async function askByRepeating(supplier: Supplier, request: SupplyRequest): Promise<LookUpAnswer> {
  const { outcome, ...facts } = await supplier.buy(request);
  if (outcome === "delivered" || outcome === "failed") return { ...facts, outcome };
  return { ...facts, outcome: outcome === "repeat" || outcome === "accepted" ? "accepted" : "unknown" };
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
  // Another attempt that may still deliver would make this one a second bundle.
  if (!context || !holdsOrder(context) || context.otherOutstanding) return undefined;
  const { attempt, order, outages } = context;
  if (!mayResend(shop, attempt, order) || isInFlight(attempt, shop.now()) || !isOpen(order.status))
    return undefined;
  // During an outage only the attempt that the probe has chosen is sent again.
  const inForce = outagesInForce(outages, attempt.supplier, order.network);
  if (inForce.some(({ trialReference }) => trialReference !== reference)) return undefined;
  const clear = await db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.id, order.id), isUnpausedAndFunded(attempt.supplier)));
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
