import type { Shop } from "#domain/kernel";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import type { Payment } from "../payment";
import { type GuestRefundRow, shownStateOf } from "./guest-refund";
import { changeGuestRefund, moveTo, noChange } from "./move";

/**
 * Starts the refund that is on offer. The caller has checked the guest's link. One that has started,
 * by an earlier request or by itself, is left as it is.
 */
export async function chooseRefund(shop: Shop, payment: Payment): Promise<Result<unknown>> {
  const chosen = await changeGuestRefund(
    shop,
    payment.reference,
    (record) => {
      const row = record.guestRefund;
      if (row?.state === "offered") return ok(moveTo(shop, record, "due", "The guest chose a refund."));
      return row && shownStateOf(row) ? ok(noChange) : notOffered(row);
    },
    { startsJob: true },
  );
  if (chosen.ok) await shop.wakeRunners();
  return chosen;
}

export function notOffered(row: GuestRefundRow | undefined): Refusal {
  if (row?.state === "held") {
    return refuse(
      "may_still_deliver",
      "We are checking whether this bundle arrived, so nothing is offered yet.",
    );
  }
  const shown = row && shownStateOf(row);
  if (shown === "paid") return refuse("already_decided", "This order has already been refunded.");
  if (shown === "pending") return refuse("already_decided", "Your refund is already on its way.");
  return refuse("wrong_status", "No refund is on offer for this order.");
}
