import { type Approval, approvalWindowMs, type Evidence } from "./evidence";
import { isPayment, type Payment } from "./message";
import type { ReviewReason } from "./reasons";
import { momoSettings } from "./settings";

export type Verdict =
  | { to: "leave" }
  | { to: "review"; reason: ReviewReason }
  | { to: "bind"; approval: Approval; differs: boolean }
  | { to: "credit"; userId: string };

const leave: Verdict = { to: "leave" };
const review = (reason: ReviewReason): Verdict => ({ to: "review", reason });

/** What the shop may do with a payment by itself. */
export function judge(evidence: Evidence): Verdict {
  const [payment] = evidence.message;
  if (!payment || !isPayment(payment) || payment.outcome || payment.trust === "ignored") return leave;
  const isTrusted = payment.trust === "trusted";
  if (!isTrusted && payment.account === null) return leave;
  const earlier = earlierCredit(payment, evidence);
  if (earlier) return earlier;
  if (!isTrusted) return leave;
  if (evidence.reversals.length > 0) return review("reversed");
  const manualReason = evidence.manual[0]?.reason;
  if (manualReason) return review(manualReason);
  if (evidence.restored.length > 0) return review("restored");

  const payer = evidence.codes.length > 0 ? payerByCode(payment, evidence) : payerByClaim(payment, evidence);
  if (typeof payer === "string") return review(payer);
  if (payer.userStatus === "Banned") return review("banned");
  const { perPaymentPesewas, perDayPesewas } = momoSettings.from(evidence.settings);
  if (payment.amountPesewas > perPaymentPesewas) return review("over_payment_ceiling");
  const soFarPesewas = evidence.today[0]?.creditedPesewas ?? 0;
  if (soFarPesewas + payment.amountPesewas > perDayPesewas) return review("over_daily_ceiling");
  return { to: "credit", userId: payer.userId };
}

/** The verdict on a payment whose transaction id, or whose code, an approval has already paid out on. */
export function earlierCredit(payment: Payment, evidence: Evidence): Verdict | undefined {
  // A code would only make again a match that an admin has undone.
  const byCode = evidence.manual.length > 0 ? [] : evidence.unprovenWithCode;
  const approval = evidence.spentOn[0] ?? byCode.find((one) => one.messageId === null);
  if (!approval) return undefined;
  if (approval.messageId !== null) return review("repeated_id");
  const differs =
    approval.amountPesewas !== payment.amountPesewas ||
    evidence.codes.some(({ userId }) => userId !== approval.userId) ||
    approval.approvedAt < payment.createdAt - approvalWindowMs;
  return { to: "bind", approval, differs };
}

type Payer = Pick<Evidence["codes"][number], "userId" | "userStatus">;

function payerByCode(payment: Payment, evidence: Evidence): Payer | ReviewReason {
  const { codes, unprovenWithCode, unprovenForAmount } = evidence;
  const [payer] = codes;
  if (!payer || codes.some(({ userId }) => userId !== payer.userId)) return "several_codes";
  // The message that is bound to that approval is unproven, so this may be the real one.
  if (unprovenWithCode.some(({ approvedAt }) => approvedAt >= payment.createdAt - approvalWindowMs)) {
    return "maybe_approved";
  }
  // The payer may have asked under another code, and been approved: after paying with an old code, or
  // by an admin who saw this money in the account before its text was trusted.
  const isOld = codes.every(({ status }) => status === "approved" || status === "declined");
  const mayBeThis = ({ userId, approvedAt }: Approval): boolean =>
    userId === payer.userId && (isOld || approvedAt > payment.sentAt);
  return unprovenForAmount.some(mayBeThis) ? "maybe_approved" : payer;
}

function payerByClaim(payment: Payment, { claims, unprovenForAmount }: Evidence): Payer | ReviewReason {
  const exact = claims.filter(({ amountPesewas }) => amountPesewas === payment.amountPesewas);
  const [first] = exact;
  if (!first) return claims.length > 0 ? "wrong_amount" : "unmatched";
  // Once a payment is on offer the first right claim takes it. Rivals who both waited for it need an admin.
  const bothWaited = payment.isDue || payment.reason === "several_claims";
  if (bothWaited && exact.some(({ userId }) => userId !== first.userId)) return "several_claims";
  return unprovenForAmount.length > 0 ? "maybe_approved" : first;
}
