import { and, asc, desc, eq, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import { commit, type Read, type Shop } from "#domain/kernel";
import { done, handle, jobWrites } from "#domain/kernel/outbox";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { identityKeptDays } from "#values/identity";
import { refreshPayment } from "./follow-payment";
import { checkPaymentJob, checkRefundsJob, confirmPaymentJob } from "./jobs";
import { askAgainWrites } from "./other-key";
import { findPayment, type Payment } from "./payment";
import { forgetAddressesWrite } from "./prompts/prune";
import { payments, promptPolls } from "./tables";
import { verifyPayment } from "./verify-payment";

/** How long an open payment is checked: as long as Paystack itself keeps resending a webhook. */
const watchMs = 3 * dayMs;
const longestGapMs = 4 * hourMs;
/** For links, and again for prompts. Paystack's test mode allows 100 calls a minute, and payers need some. */
const checksPerSweep = 40;
/** A prompt dies after three minutes. The later checks only catch a late approval whose webhook was lost. */
const promptCheckAgesMs = [2 * minuteMs, 4 * minuteMs, 30 * minuteMs, 6 * hourMs];

type Due = Pick<Payment, "reference" | "createdAt" | "promptNumber" | "isUnanswered">;

/** Queues a check of each open payment that is due, and erases the order details of long-abandoned ones. */
export async function sweepPayments(shop: Shop): Promise<void> {
  const { db } = shop;
  const now = shop.now();
  const erase = db
    .update(payments)
    .set({ line: null })
    .where(and(isNotNull(payments.line), lte(payments.createdAt, now - identityKeptDays * dayMs)));
  const forgetPolls = db.delete(promptPolls).where(lte(promptPolls.spentUntil, now));
  const { reference, createdAt, promptNumber, isUnanswered, nextCheckAt } = payments;
  const dueAmong = (kind: SQL, order: SQL): Read<Due[]> =>
    db
      .select({ reference, createdAt, promptNumber, isUnanswered })
      .from(payments)
      .where(and(kind, lte(nextCheckAt, now)))
      .orderBy(order)
      .limit(checksPerSweep);
  // Anyone can start prompts, so they have a quota of their own, and a backlog does not delay a new one.
  const { links, prompts } = await commit(
    db,
    [erase, forgetPolls, forgetAddressesWrite(shop), ...askAgainWrites(shop)],
    {
      links: dueAmong(isNull(promptNumber), asc(nextCheckAt)),
      prompts: dueAmong(sql`+${promptNumber} is not null`, desc(nextCheckAt)),
    },
  );
  const due = [...links, ...prompts];
  await commit(db, [
    ...due.map((payment) =>
      db
        .update(payments)
        .set({ nextCheckAt: nextCheck(payment, now) })
        .where(and(eq(reference, payment.reference), eq(payments.status, "open"))),
    ),
    ...jobWrites(
      shop,
      checkPaymentJob,
      due.map((payment) => payment.reference),
    ),
  ]);
}

/** Most payments are made in the first minutes, so the gap grows with the checkout's age. */
function nextCheck({ createdAt, promptNumber, isUnanswered }: Due, now: number): number | null {
  const ageMs = now - createdAt;
  if (ageMs >= watchMs) return null;
  if (promptNumber !== null && !isUnanswered)
    return createdAt + (promptCheckAgesMs.find((age) => age > ageMs) ?? watchMs);
  const gapMs = Math.min(Math.max(Math.floor(ageMs / 2), minuteMs), longestGapMs);
  return Math.min(now + gapMs, createdAt + watchMs);
}

/** A routine check. It succeeds even if the gateway does not answer, since the sweep will ask again. */
export const checkPayment = handle(checkPaymentJob, async (shop, reference) => {
  const payment = await findPayment(shop, reference);
  if (payment) await refreshPayment(shop, payment);
  return done;
});

/** A webhook said that it was paid, so this retries, and goes to an admin if it is never confirmed. */
export const confirmPayment = handle(confirmPaymentJob, async (shop, reference) => {
  const payment = await findPayment(shop, reference);
  if (payment?.status !== "open") return done;
  const verified = await verifyPayment(shop, payment);
  if (!verified.ok) return { end: "failed", problem: verified.message };
  // A charge that is still open is held by a refund, whose own webhook ends the wait.
  if (verified.value.chargedAmount !== null || verified.value.status !== "open") return done;
  return { end: "failed", problem: "Paystack announced this payment, but does not confirm it." };
});

/** Retries a check that failed after a refund or a dispute was reported. */
export const checkRefunds = handle(checkRefundsJob, async (shop, reference) => {
  const payment = await findPayment(shop, reference);
  const verified = payment && (await verifyPayment(shop, payment));
  return verified?.ok === false ? { end: "failed", problem: verified.message } : done;
});
