import { eq } from "drizzle-orm";
import { commit, defineEvent, eventWrites, type Shop, type Write, withRetries } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { notifyBuyers, orders, ordersWhere, type Step, stepWrites } from "#domain/selling/orders";
import { judgeSend } from "../health/health";
import { holdWrites } from "../health/holds";
import { resultOf } from "../health/streaks";
import { releasedOrderWrites } from "../routes/refusals";
import {
  type Attempt,
  type AttemptContext,
  type AttemptState,
  attemptWrites,
  type ContextWithOutages,
  followAttemptJob,
  isWrittenOff,
  readAttemptContext,
  type SupplierReport,
} from "./attempt";
import { consequences } from "./consequences";
import { nextState } from "./next-state";
import { newFacts, withOrderSupplier } from "./order-supplier";
import { isExcused } from "./resend-rules";

/** A report, with its attempt and order as they were before it, and the attempt's state after it. */
export interface RecordedReport extends Pick<AttemptContext, "attempt" | "order"> {
  report: SupplierReport;
  state: AttemptState;
}
export const reportRecorded = defineEvent<RecordedReport>();

/** The first look-up comes when the send has surely ended, and within a minute. */
const firstLookUpMs = 40_000;

/** Stores a report about an attempt, with everything that follows from it, in one transaction. */
export async function recordReport(shop: Shop, reference: string, report: SupplierReport): Promise<void> {
  const context = await withRetries(shop, async () => {
    const found = await readAttemptContext(shop, reference);
    if (found) await applyReport(shop, found, report);
    return found;
  });
  if (context && isReplyToSend(report)) await judgeSend(shop, context, report);
}

/** As `recordReport`, but throws if the attempt or its order has changed since `context` was read. */
export async function applyReport(
  shop: Shop,
  context: ContextWithOutages,
  report: SupplierReport,
): Promise<void> {
  const { attempt, order, lastReport } = context;
  const state = nextState(attempt, report);
  // A repeat is not stored: days of look-ups give the same answer, and webhooks come twice.
  const isRepeat = lastReport?.source === report.source && lastReport.outcome === report.outcome;
  const facts = newFacts(context, report);
  if (state === attempt.state && isRepeat && !facts.supplierReference && !facts.chargePesewas) return;
  const { steps, writes, isReleased } = consequences(shop, context, state, report);
  await commitSteps(shop, null, withOrderSupplier(shop, context, { ...facts, state }, steps), [
    ...attemptWrites(shop, attempt, { ...report, ...facts }, { state, ...sendFacts(context, report) }),
    ...writes,
    ...(isReleased ? await releasedOrderWrites(shop, context, state, report) : []),
    ...holdWrites(shop, context, report),
    ...(isWrittenOff(attempt) && state === "accepted" ? followAttemptWrites(shop, attempt) : []),
    ...eventWrites(shop, reportRecorded, { attempt, order, report, state }),
  ]);
}

function isReplyToSend({ source }: SupplierReport): boolean {
  return source === "send" || source === "resend";
}

function sendFacts(
  context: ContextWithOutages,
  report: SupplierReport,
): Partial<Pick<Attempt, "sendResult" | "isResendBarred" | "excusedSends">> {
  if (!isReplyToSend(report)) return {};
  return {
    sendResult: resultOf(report),
    ...(report.outcome === "unknown_upstream" && { isResendBarred: true }),
    ...(isExcused(context, report) && { excusedSends: context.attempt.excusedSends + 1 }),
  };
}

/** The job that looks an attempt up until it ends. */
export function followAttemptWrites(shop: Shop, attempt: Attempt): Write[] {
  return jobWrites(shop, followAttemptJob, [attempt], firstLookUpMs);
}

/** Commits one order's steps and then the writes, and updates open pages. */
export async function commitSteps(
  shop: Shop,
  actorId: string | null,
  steps: readonly Step[],
  writes: readonly Write[],
): Promise<void> {
  const { db } = shop;
  if (!steps[0]) return void (await commit(db, writes));
  const { changed } = await commit(db, [...stepWrites(shop, actorId, steps), ...writes], {
    changed: ordersWhere(db, eq(orders.id, steps[0].order.id)),
  });
  await notifyBuyers(shop, changed);
}
