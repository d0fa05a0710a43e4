// Brings guests' refunds up to date with what was sent after the backup that was restored. Nothing here sends
// anything, so the restore's stop does not apply. The caller checks permission.
import { sql } from "drizzle-orm";
import { auditWrite, type Shop, type Write } from "#domain/kernel";
import { selectedJobWrites } from "#domain/kernel/outbox";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { isStillOwed, type LostOutcome } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { applyChange, changePayment, type PaymentChange, paymentWrites } from "../change-payment";
import type { RefundReport } from "../gateway";
import { newReports } from "../gateway-reports";
import { type PaymentRecord, readRecord, recordReads, toRecord } from "../history";
import { guestRefundJob } from "../jobs";
import { findPayment, noSuchPayment } from "../payment";
import { unbookedAmount } from "../reversal";
import { verifyPayment } from "../verify-payment";
import { owedOf } from "./guest-refund";
import { lookUpGuestRefund } from "./look-up";
import { moveTo, noChange } from "./move";
import { obstacleOf } from "./obstacle";
import { isOutsideRefundUnderWay, isWithPaystack, ownRefundStatus } from "./own-refund";
import { outcomeTransfer } from "./pay";
import { adoptChange } from "./send";
import { guestRefunds } from "./tables";

/**
 * `settled`: what its guest was owed is now recorded as sent. `differs`: money went back to a guest whom the
 * books do not owe that much, as when the order was rejected after the backup.
 */
export type RefundComparison = "agrees" | "settled" | "differs";

/** Stores the refunds that Paystack lists for a payment, and takes one of exactly what is owed for the guest's. */
export async function reconcileRefunds(
  shop: Shop,
  reference: string,
  listed: RefundReport[],
): Promise<Result<RefundComparison>> {
  const before = await readRecord(shop, reference);
  const { payment, guestRefund: row } = before;
  if (row && isStillOwed(row.state)) {
    const request = { userId: payment.userId, actorId: null, input: { reference, listed } };
    const done = await runCommand(shop, adoptGuestRefundCommand, request);
    if (!done.ok) return done;
  } else {
    await changePayment(shop, reference, (record) => ({ entries: newReports(record, listed) }));
    const isUncredited = payment.status === "open" || payment.status === "mismatch";
    const verified = isUncredited ? await verifyPayment(shop, payment) : undefined;
    if (verified?.ok === false) return verified;
  }
  const after = await readRecord(shop, reference);
  const isUnexplained = unbookedAmount(after) > 0 || isOutsideRefundUnderWay(after);
  if (isGuests(payment) && payment.status === "paid" && isUnexplained) return ok("differs");
  return ok(after.guestRefund?.state === row?.state ? "agrees" : "settled");
}

export const adoptGuestRefundCommand = defineCommand({
  kind: "adopt_guest_refund",
  reads: (db, { reference }: { reference: string; listed: RefundReport[] }) => recordReads(db, reference),
  decide(shop, { input: { listed } }, facts): Result<Change<object>> {
    const record = toRecord(facts);
    const change = adoptionOf(shop, record, listed);
    const row = record.guestRefund;
    return ok({
      transfers: row && change.guestRefund?.state === "paid" ? [outcomeTransfer(row, "paid")] : [],
      writes: change.entries.length > 0 ? paymentWrites(shop, null, record, change) : [],
      receipt: {},
    });
  },
  readBack: () => ({}),
});

/** It is one change, so that the refund is never seen as an outside one, which would ask an admin for a reversal. */
function adoptionOf(shop: Shop, record: PaymentRecord, listed: RefundReport[]): PaymentChange {
  const reports = { entries: newReports(record, listed) };
  const row = record.guestRefund;
  if (!row || !isStillOwed(row.state)) return reports;
  const reported = applyChange(record, reports);
  const adopted = isWithPaystack(row) ? noChange : adoptChange(shop, reported, row);
  const after = applyChange(reported, adopted);
  const detail = `Paystack paid the guest's refund of ${formatCedis(owedOf(row))} after the backup.`;
  const last = ownRefundStatus(after) === "processed" ? moveTo(shop, after, "paid", detail) : adopted;
  return {
    entries: [...reports.entries, ...last.entries],
    guestRefund: last.guestRefund && { ...adopted.guestRefund, ...last.guestRefund },
  };
}

type LostOutcomeInput = { reference: string; outcome: LostOutcome; note: string };

/** Ends a refund in a way that Paystack cannot know of. `reference` is the payment's. */
export async function recordLostOutcome(
  shop: Shop,
  actorId: string,
  { idempotencyKey, ...input }: LostOutcomeInput & { idempotencyKey?: string | undefined },
): Promise<Result<unknown>> {
  const payment = await findPayment(shop, input.reference);
  if (!payment || !isGuests(payment)) return noSuchPayment;
  // What Paystack knows overrules the admin. Its silence does not.
  if (payment.status !== "open") await lookUpGuestRefund(shop, payment);
  return runCommand(shop, recordLostOutcomeCommand, {
    userId: payment.userId,
    actorId,
    input: { ...input, reference: payment.reference },
    idempotencyKey,
  });
}

/** The order that delivered the bundle is lost, so the payment is kept, as for any bundle that arrived after all. */
const lostOutcomeEffects = {
  by_hand: { state: "paid_by_hand", was: "was paid by hand" },
  delivered: { state: "kept", was: "paid for a bundle that was delivered" },
} as const;

export const recordLostOutcomeCommand = defineCommand({
  kind: "record_lost_guest_outcome",
  reads: (db, { reference }: LostOutcomeInput) => recordReads(db, reference),
  decide(shop, { owner, actorId, input: { outcome, note } }, facts): Result<Change<object>> {
    const record = toRecord(facts);
    const row = record.guestRefund;
    if (!row || !isStillOwed(row.state)) return refuse("already_decided", "This refund is already settled.");
    if (isWithPaystack(row) || ownRefundStatus(record) === "processed")
      return refuse("wrong_status", "Paystack was asked for this refund, so only its answer can settle it.");
    const obstacle = obstacleOf(record);
    if (obstacle) return refuse("wrong_status", `${obstacle} Asking Paystack again may settle it.`);
    const { state, was } = lostOutcomeEffects[outcome];
    const words = `found that the ${formatCedis(owedOf(row))} owed for ${row.reference} ${was} after the backup: ${note}`;
    return ok({
      transfers: [outcomeTransfer(row, state)],
      writes: [
        ...paymentWrites(shop, actorId, record, moveTo(shop, record, state, `An admin ${words}.`, { note })),
        auditWrite(shop, actorId, words, owner.id),
      ],
      receipt: {},
    });
  },
  readBack: () => ({}),
});

/** A refund's job ends at once while refunds are stopped, so this queues each one that may have had work to do. */
export function wakeGuestRefundWrites(shop: Shop): Write[] {
  return selectedJobWrites(
    shop,
    guestRefundJob,
    sql`select payment_reference as subject from ${guestRefunds}
      where closed_at is null and next_check_at is null and asked_pesewas > 0`,
  );
}
