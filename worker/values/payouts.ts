import { formatCedis } from "./money";
import { formatPhone } from "./phone";

export const payoutStatuses = [
  "pending",
  "sending",
  "awaiting_code",
  "paid",
  "declined",
  "cancelled",
  "failed",
] as const;
export type PayoutStatus = (typeof payoutStatuses)[number];

/**
 * Where a payout may go from each status. Only a pending one can be declined, cancelled or paid by hand, since
 * a transfer may have been sent for any other. Only what Paystack says moves the rest.
 */
const payoutMoves: Record<PayoutStatus, readonly PayoutStatus[]> = {
  pending: ["sending", "paid", "declined", "cancelled"],
  // It goes back to pending when Paystack certainly refused the transfer.
  sending: ["pending", "awaiting_code", "paid", "failed"],
  awaiting_code: ["sending", "paid", "failed"],
  // Paystack can reverse a transfer that it had called paid.
  paid: ["failed"],
  declined: [],
  cancelled: [],
  failed: [],
};

export function canMovePayout(from: PayoutStatus, to: PayoutStatus): boolean {
  return payoutMoves[from].includes(to);
}

/** A transfer may have been sent, and its outcome is not known yet. */
export function isInTransfer(status: PayoutStatus): boolean {
  return status === "sending" || status === "awaiting_code";
}

/** Its money has left the agent's earnings, and has been neither paid nor returned. */
export function isOpenPayout(status: PayoutStatus): boolean {
  return status === "pending" || isInTransfer(status);
}

export const payoutStatusLabels: Record<PayoutStatus, string> = {
  pending: "Pending",
  sending: "Sending",
  awaiting_code: "Needs code",
  paid: "Paid",
  declined: "Declined",
  cancelled: "Cancelled",
  failed: "Failed",
};

/** `GH₵ 50.00 to 024 000 0001` */
export function describePayout({ amountPesewas, phone }: { amountPesewas: number; phone: string }): string {
  return `${formatCedis(amountPesewas)} to ${formatPhone(phone)}`;
}

/** What an admin can do with a pending payout: approve a transfer, record it as paid by hand, or decline it. */
export const payoutDecisions = ["approved", "paid", "declined"] as const;
export type PayoutDecision = (typeof payoutDecisions)[number];

/** What an admin is told before each decision, on the web and in the chat. */
export const payoutEffects: Record<PayoutDecision, string> = {
  approved: "Paystack sends it from the shop's balance, and it cannot be called back.",
  paid: "The shop sends nothing: you send it from your own mobile money. Confirm first, so that no other admin pays it too. This is final.",
  declined: "The money goes back to the agent's earnings. This is final.",
};

/** How an admin can end an overdue transfer, after asking Paystack in person. */
export const transferOutcomes = ["paid", "failed"] as const;
export type TransferOutcome = (typeof transferOutcomes)[number];

/** The admins' page of payouts, opened on one of them. */
export function payoutPath(reference: string): string {
  return `/admin/payouts?payout=${reference}`;
}
