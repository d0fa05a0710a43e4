/** The states of a payment that has not been credited. `unknown` means that Paystack could not be reached. */
export const openPaymentStates = ["unpaid", "under_way", "failed", "being_returned", "unknown"] as const;
export type OpenPaymentState = (typeof openPaymentStates)[number];

/** What the payer is told in each state, on the web, in the bot and by the API. */
export const openPaymentTexts: Record<OpenPaymentState, string> = {
  unpaid:
    "No payment has reached us. If you have just paid, do not pay again: it is picked up even if you leave this page.",
  under_way: "Paystack is still working on it. Approve any prompt on your phone, and do not pay again.",
  failed: "The payment did not go through. You can try again.",
  being_returned:
    "Paystack is sending money from this payment back to you. Nothing has been bought or credited.",
  unknown:
    "We could not reach Paystack, so we do not know yet whether you have paid. If you have, do not pay again: we keep asking.",
};
