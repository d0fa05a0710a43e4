import { commit, type Shop } from "#domain/kernel";
import { minuteMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { allowPoll } from "../prompts/poll";
import type { GuestRefundRow } from "./guest-refund";
import { startJobWrites } from "./move";
import { isWithPaystack } from "./own-refund";

/** A lost reply is cleared up, and a quick refund is paid, in the first minutes. Any other takes days. */
export const eagerRefundMs = 3 * minuteMs;

/**
 * Has the refunds that a guest is watching looked up, as far as their allowances go, since the sweep may not
 * come for hours. A job does it, so the guest's page never waits for Paystack's list.
 */
export async function pollGuestRefunds(shop: Shop, rows: readonly GuestRefundRow[]): Promise<void> {
  for (const { paymentReference: reference, changedAt } of rows.filter(awaitsPaystack)) {
    const isEager = shop.now() < changedAt + eagerRefundMs;
    if (!(await allowPoll(shop, { userId: guestAccountId, reference }, isEager))) continue;
    await commit(shop.db, startJobWrites(shop, reference));
    await shop.wakeRunners();
  }
}

/** One that Paystack turned away is left to the sweep, or polls would use up its tries in seconds. */
function awaitsPaystack(row: GuestRefundRow): boolean {
  return isWithPaystack(row) || (row.state === "due" && row.askedPesewas === 0);
}
