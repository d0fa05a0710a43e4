// A refund changes only together with an entry in its payment's history, whose unique number is the lock. So a
// guest's choice, the sweep, an admin, a reversal and a report from Paystack cannot pass each other unseen.
import { commit, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { dayMs, minuteMs } from "#values/dates";
import { type GuestRefundState, isStillOwed, offerDays } from "#values/guest-refunds";
import { ok, type Result } from "#values/result";
import { applyChange, type PaymentChange, paymentWrites } from "../change-payment";
import { type PaymentRecord, toRecord } from "../history";
import { guestRefundJob } from "../jobs";
import { refundFacts } from "./facts";
import type { GuestRefundRow } from "./guest-refund";

/** How soon the sweep first takes a row up. In any other state it waits for a person. */
const firstCheckMs: Partial<Record<GuestRefundState, number>> = {
  offered: offerDays * dayMs,
  due: minuteMs,
  unknown: minuteMs,
  pending: minuteMs,
  needs_details: minuteMs,
};

type StateFields = Pick<
  GuestRefundRow,
  "state" | "problem" | "isUnseen" | "changedAt" | "closedAt" | "nextCheckAt"
>;

/** The columns of a row that enters this state now. */
export function stateFields({ now }: Shop, state: GuestRefundState): StateFields {
  const waitMs = firstCheckMs[state];
  return {
    state,
    problem: "",
    isUnseen: false,
    changedAt: now(),
    closedAt: isStillOwed(state) ? null : now(),
    nextCheckAt: waitMs === undefined ? null : now() + waitMs,
  };
}

/** Moves the payment's refund to a state. An outcome's key is unique in the history, so a row has only one. */
export function moveTo(
  shop: Shop,
  { history, guestRefund }: PaymentRecord,
  state: GuestRefundState,
  detail: string,
  more: Partial<GuestRefundRow> = {},
): PaymentChange {
  const key = isStillOwed(state) ? `guest refund ${history.length}` : `outcome ${guestRefund?.reference}`;
  return { entries: [{ key, detail }], guestRefund: { ...stateFields(shop, state), ...more } };
}

/** Asks for an admin, and leaves the state as it is. */
export function problemChange({ history }: PaymentRecord, problem: string): PaymentChange {
  return { entries: [{ key: `guest refund ${history.length}`, detail: problem }], guestRefund: { problem } };
}

export const noChange: PaymentChange = { entries: [] };

/** As `changePayment`, for a change that a restore stops. With `startsJob`, the refund's job follows it at once. */
export function changeGuestRefund(
  shop: Shop,
  paymentReference: string,
  decide: (record: PaymentRecord) => Result<PaymentChange>,
  { startsJob = false } = {},
): Promise<Result<PaymentRecord>> {
  const { db } = shop;
  return withRetries(shop, async () => {
    const found = await read(db, refundFacts(db, paymentReference));
    const before = toRecord(found);
    const change = decide(before);
    if (!change.ok) return change;
    if (change.value.entries.length === 0) return ok(before);
    if (restoreStop.from(found.stop).isStopped) return stoppedAfterRestore;
    await commit(db, [
      ...paymentWrites(shop, null, before, change.value),
      ...(startsJob ? startJobWrites(shop, paymentReference) : []),
    ]);
    return ok(applyChange(before, change.value));
  });
}

export function startJobWrites(shop: Shop, paymentReference: string): Write[] {
  return jobWrites(shop, guestRefundJob, [paymentReference]);
}
