import { and, lte, not, sql } from "drizzle-orm";
import { among, commit, type Shop } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { restoreStop } from "#domain/money/wallet";
import { hourMs, minuteMs } from "#values/dates";
import { guestRefundJob } from "../jobs";
import { guestRefunds } from "./tables";

/** A refund takes days and has a webhook, so after its first hours it is looked up only twice a day. */
const longestGapMs = 12 * hourMs;
/** Each takes two or three calls, of the 100 a minute that Paystack's test mode allows. */
const refundsPerSweep = 10;

/** Queues the job of each offer that has ended, and of each refund that is due a try or a look-up. */
export async function sweepGuestRefunds(shop: Shop): Promise<void> {
  const { db } = shop;
  const now = shop.now();
  const isDue = lte(guestRefunds.nextCheckAt, now);
  const due = await db
    .select({ id: guestRefunds.id, paymentReference: guestRefunds.paymentReference })
    .from(guestRefunds)
    .where(and(isDue, not(restoreStop.isOn("isStopped"))))
    .orderBy(guestRefunds.nextCheckAt)
    .limit(refundsPerSweep);
  if (due.length === 0) return;
  const gapMs = sql`min(max(${now} - ${guestRefunds.changedAt}, ${minuteMs}), ${longestGapMs})`;
  const isChosen = among(
    guestRefunds.id,
    due.map(({ id }) => id),
  );
  await commit(db, [
    db
      .update(guestRefunds)
      .set({ nextCheckAt: sql`${now} + ${gapMs}` })
      .where(and(isChosen, isDue)),
    ...jobWrites(
      shop,
      guestRefundJob,
      due.map(({ paymentReference }) => paymentReference),
    ),
  ]);
}
