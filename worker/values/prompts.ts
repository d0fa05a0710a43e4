/** How an unpaid mobile-money prompt stands. `unknown` means that Paystack could not be asked. */
export const promptStates = ["waiting", "needs_code", "failed", "expired", "unknown"] as const;
export type PromptState = (typeof promptStates)[number];

/** What the payer is told in each state, at every door. */
export const promptTexts: Record<PromptState, string> = {
  waiting: "Approve the prompt on your phone with your mobile-money PIN.",
  needs_code: "This payment needs a one-time code. Never enter your PIN here.",
  failed: "The payment did not go through. Check the number, its network and its balance, then try again.",
  expired: "The prompt was not approved in time. If you did approve it, do not pay again: we will see it.",
  unknown:
    "We could not reach Paystack, so we do not know yet whether you have paid. If you have, do not pay again: we keep asking.",
};

/** In place of `waiting`, when Paystack did not answer the request to send it. */
export const unconfirmedPromptText =
  "Paystack did not answer, so the prompt may not have been sent. If it comes, approve it with your mobile-money PIN.";
