/** The statuses of a payment that a screen words differently. */
export const PAYMENT_STATUS_LABELS: Record<string, string> = {
  open: "Not paid yet",
  mismatch: "Wrong amount",
};
