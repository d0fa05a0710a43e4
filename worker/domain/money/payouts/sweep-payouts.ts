import { and, eq, lte, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import { incidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { jobWrites } from "#domain/kernel/outbox";
import { restoreStop } from "#domain/money/wallet";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { describePayout, isInTransfer } from "#values/payouts";
import { followPayoutJob } from "./jobs";
import { type Payout, payoutsWhere } from "./payout";
import { payouts } from "./tables";

/** Leaves most of the 100 calls a minute that Paystack's test mode allows to payments. */
const checksPerSweep = 15;
const longestGapMs = 4 * hourMs;
/** A transfer takes minutes, and one that lacks its code is abandoned after thirty. */
const unknownAfterMs = hourMs;
/** How long a payout that has ended is still checked, in case the webhook of a reversal was lost. */
const watchMs = 7 * dayMs;

/** Queues a look-up of each transfer that is due one, and tells the admins of one that stays unknown. */
export async function sweepPayouts(shop: Shop): Promise<void> {
  const { db } = shop;
  const now = shop.now();
  const isDue = and(lte(payouts.nextCheckAt, now), sql`not ${restoreStop.isOn("isStopped")}`);
  const due = await payoutsWhere(db, isDue, {
    orderBy: [sql`${payouts.nextCheckAt}`],
    limit: checksPerSweep,
  });
  await commit(db, [
    ...due.flatMap((payout) => dueWrites(shop, payout)),
    ...jobWrites(
      shop,
      followPayoutJob,
      due.map(({ reference }) => reference),
    ),
  ]);
}

function dueWrites(shop: Shop, payout: Payout): Write[] {
  const { db } = shop;
  const { reference: subject, status, lastEventNumber, username, problem } = payout;
  const now = shop.now();
  const ageMs = now - (payout.approvedAt ?? payout.createdAt);
  const isUnchanged = and(eq(payouts.reference, subject), eq(payouts.lastEventNumber, lastEventNumber));
  const gapMs = gapAfter(ageMs, isInTransfer(status));
  const postpone = db
    .update(payouts)
    .set({ nextCheckAt: gapMs === null ? null : now + gapMs })
    .where(isUnchanged);
  if (!isInTransfer(status) || payout.isUnseen || ageMs < unknownAfterMs) return [postpone];
  const detail = `${describePayout(payout)}, for ${username}. ${problem}`.trim();
  const hasEnded = sql`(select status from ${payouts} where reference = ${subject}) not in ('sending', 'awaiting_code')`;
  return [
    postpone,
    ...incidentWrites(shop, [{ kind: "payout_unknown", subject, detail }]),
    withdrawIncidentsWrite(db, { kinds: ["payout_unknown"], subject }, hasEnded),
  ];
}

/** The gap grows with the transfer's age. One that is still open is followed for as long as it takes. */
function gapAfter(ageMs: number, isOpen: boolean): number | null {
  if (isOpen) return Math.min(Math.max(Math.floor(ageMs / 2), minuteMs), longestGapMs);
  return ageMs < watchMs ? Math.max(2 * ageMs, hourMs) : null;
}
