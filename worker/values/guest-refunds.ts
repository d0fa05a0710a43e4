/** The shop still has the money. The keys are stored, so never rename one. */
export const openGuestRefundStates = [
  // The bundle may still arrive, or did arrive, so nothing is offered yet.
  "held",
  "offered",
  // It is to go back through Paystack, which has not been asked yet.
  "due",
  // Stored before Paystack is asked, so that it stays true if the reply is lost.
  "unknown",
  "pending",
  // Paystack has the refund, and needs the payer's account details to send it.
  "needs_details",
  "failed",
] as const;

export const guestRefundOutcomes = [
  "paid",
  "paid_by_hand",
  // It paid for a new order, to a corrected number.
  "corrected",
  // A chargeback or a refund from Paystack's dashboard sent it back.
  "reversed",
  // The bundle arrived after all, and an admin kept the payment.
  "kept",
] as const;

export type GuestRefundOutcome = (typeof guestRefundOutcomes)[number];
export type GuestRefundState = (typeof openGuestRefundStates)[number] | GuestRefundOutcome;

export function isStillOwed(state: GuestRefundState): boolean {
  return openGuestRefundStates.some((open) => open === state);
}

/** How long a guest has to choose, before the refund starts by itself. */
export const offerDays = 3;

/** What an admin can do about one. The two `found_` ones record what Paystack's dashboard shows. */
export const guestRefundActions = ["send", "by_hand", "found_paid", "found_none", "offer", "keep"] as const;
export type GuestRefundAction = (typeof guestRefundActions)[number];

export function isGuestRefundAction(name: string | null): name is GuestRefundAction {
  return guestRefundActions.some((action) => action === name);
}

/** How a refund may have ended after a backup without Paystack knowing: paid by hand, or spent on a bundle. */
export const lostOutcomes = ["by_hand", "delivered"] as const;
export type LostOutcome = (typeof lostOutcomes)[number];

export const guestRefundsPath = "/admin/guest-refunds";
