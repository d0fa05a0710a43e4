import { type ApprovedTopUp, approvalWindowMs, type MatchFacts } from "./match-facts";
import { isPayment, type Payment } from "./message";
import type { ReviewReason } from "./reasons";
import { momoSettings } from "./settings";

export type MatchDecision =
  | { action: "leave" }
  | { action: "review"; reason: ReviewReason }
  | { action: "bind"; approval: ApprovedTopUp; differs: boolean }
  | { action: "credit"; userId: string };

const leave: MatchDecision = { action: "leave" };
const review = (reason: ReviewReason): MatchDecision => ({ action: "review", reason });

/**
 * Decides what to do with a payment automatically: credit a user, bind it to a top-up that an admin has
 * already approved, send it for review, or leave it as it is.
 */
export function decideMatch(facts: MatchFacts): MatchDecision {
  const [payment] = facts.message;
  if (!payment || !isPayment(payment) || payment.outcome || payment.trust === "ignored") return leave;
  const isTrusted = payment.trust === "trusted";
  if (!isTrusted && payment.account === null) return leave;
  const earlier = earlierCredit(payment, facts);
  if (earlier) return earlier;
  if (!isTrusted) return leave;
  if (facts.reversals.length > 0) return review("reversed");
  const manualReason = facts.manual[0]?.reason;
  if (manualReason) return review(manualReason);
  if (facts.restored.length > 0) return review("restored");

  const payer = facts.codes.length > 0 ? payerByCode(payment, facts) : payerByClaim(payment, facts);
  if (typeof payer === "string") return review(payer);
  if (payer.userStatus === "Banned") return review("banned");
  const { perPaymentPesewas, perDayPesewas } = momoSettings.from(facts.settings);
  if (payment.amountPesewas > perPaymentPesewas) return review("over_payment_ceiling");
  const soFarPesewas = facts.today[0]?.creditedPesewas ?? 0;
  if (soFarPesewas + payment.amountPesewas > perDayPesewas) return review("over_daily_ceiling");
  return { action: "credit", userId: payer.userId };
}

/** The decision for a payment whose transaction id or code belongs to a top-up that is already approved. */
export function earlierCredit(payment: Payment, facts: MatchFacts): MatchDecision | undefined {
  // If an admin has undone a match, matching by code would only make it again.
  const byCode = facts.manual.length > 0 ? [] : facts.unprovenWithCode;
  const approval = facts.spentOn[0] ?? byCode.find((one) => one.messageId === null);
  if (!approval) return undefined;
  if (approval.messageId !== null) return review("repeated_id");
  const differs =
    approval.amountPesewas !== payment.amountPesewas ||
    facts.codes.some(({ userId }) => userId !== approval.userId) ||
    approval.approvedAt < payment.createdAt - approvalWindowMs;
  return { action: "bind", approval, differs };
}

type Payer = Pick<MatchFacts["codes"][number], "userId" | "userStatus">;

function payerByCode(payment: Payment, facts: MatchFacts): Payer | ReviewReason {
  const { codes, unprovenWithCode, unprovenForAmount } = facts;
  const [payer] = codes;
  if (!payer || codes.some(({ userId }) => userId !== payer.userId)) return "several_codes";
  // The message that is bound to that approval is unproven, so this one may be the real payment.
  if (unprovenWithCode.some(({ approvedAt }) => approvedAt >= payment.createdAt - approvalWindowMs)) {
    return "maybe_approved";
  }
  // The payer may have been approved under another code: either after paying with an old code, or by an admin
  // who saw the money in the account before its message was trusted.
  const isOld = codes.every(({ status }) => status === "approved" || status === "declined");
  const mayBeThis = ({ userId, approvedAt }: ApprovedTopUp): boolean =>
    userId === payer.userId && (isOld || approvedAt > payment.sentAt);
  return unprovenForAmount.some(mayBeThis) ? "maybe_approved" : payer;
}

function payerByClaim(payment: Payment, { claims, unprovenForAmount }: MatchFacts): Payer | ReviewReason {
  const exact = claims.filter(({ amountPesewas }) => amountPesewas === payment.amountPesewas);
  const [first] = exact;
  if (!first) return claims.length > 0 ? "wrong_amount" : "unmatched";
  // Once a payment is trusted and unclaimed, the first correct claim takes it. If several users had claimed
  // it before that, an admin must choose.
  const bothWaited = payment.isDue || payment.reason === "several_claims";
  if (bothWaited && exact.some(({ userId }) => userId !== first.userId)) return "several_claims";
  if (first.staffViewsPayments) return "claimed_by_staff";
  return unprovenForAmount.length > 0 ? "maybe_approved" : first;
}
