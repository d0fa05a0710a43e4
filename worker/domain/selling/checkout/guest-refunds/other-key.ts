// A refund can be asked for, and followed, only in the account that took its payment.
import type { Shop } from "#domain/kernel";
import { minuteMs } from "#values/dates";
import type { PaymentChange } from "../change-payment";
import type { PaymentRecord } from "../history";
import { isRehearsal } from "../other-key";
import type { GuestRefundRow } from "./guest-refund";
import { noChange, problemChange } from "./move";
import { isWithPaystack } from "./own-refund";

/** Far longer than a call can take, so that what the dashboard shows by then is the answer. */
export const askSettlesMs = 10 * minuteMs;

export const needsDetails = "Paystack needs the payer's account details. Give them in its dashboard.";

/** Hands a refund that waits for Paystack to an admin, since the key in use cannot see its payment. */
export function unseenChange(shop: Shop, record: PaymentRecord, row: GuestRefundRow): PaymentChange {
  const isJustAsked = row.state === "unknown" && shop.now() < row.changedAt + askSettlesMs;
  if (row.isUnseen || isJustAsked || !(row.state === "due" || isWithPaystack(row))) return noChange;
  const change = problemChange(record, problemOf(shop, record, row));
  return { ...change, guestRefund: { ...change.guestRefund, isUnseen: true } };
}

/** Takes it back from the admin, once a key sees its payment again. */
export function seenChange(record: PaymentRecord, row: GuestRefundRow): PaymentChange | undefined {
  if (!row.isUnseen) return undefined;
  const { entries } = problemChange(record, "The shop's present Paystack key can see this payment.");
  const problem = row.state === "needs_details" ? needsDetails : "";
  return { entries, guestRefund: { problem, isUnseen: false } };
}

function problemOf(shop: Shop, { payment }: PaymentRecord, row: GuestRefundRow): string {
  if (isRehearsal(shop, payment))
    return "It was paid under a test key, so no real money is owed. Record it as paid, and send nothing.";
  const gone = "under a Paystack key that the shop no longer has";
  return row.state === "due"
    ? `It was paid ${gone}, so the shop cannot send the refund. Put that key back. Or check in that account's dashboard that nothing has gone back, and pay by hand.`
    : `The refund was asked for ${gone}, and may have been paid. Put that key back, or record what that account's dashboard shows.`;
}
