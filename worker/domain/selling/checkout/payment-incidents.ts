import type { Shop, Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites, rewordIncidentWrites } from "#domain/kernel/incidents";
import { isGuests } from "#values/guests";
import { formatCedis, sumOf } from "#values/money";
import { describeReport, disputeOf, isUnderWay } from "./gateway-reports";
import { isOutsideRefundUnderWay, outsideRefundedAmount, outsideRefundsOf } from "./guest-refunds/own-refund";
import type { PaymentRecord } from "./history";
import { describeAmount, paymentIncidentKinds, totalOf } from "./payment";
import { feePart, lacksAmount, remainingAmount, unbookedAmount } from "./reversal";

/** The detail of each kind of incident, for a payment's current state. Empty when there is no incident. */
const wordings = {
  payment_mismatch: mismatchDetail,
  payment_disputed: disputeDetail,
  payment_refunded: refundDetail,
};

/** Brings a payment's incidents up to date. A dismissed one reopens only if its detail changes. */
export function paymentIncidentWrites(
  shop: Shop,
  actorId: string | null,
  before: PaymentRecord,
  after: PaymentRecord,
): Write[] {
  const subject = after.payment.reference;
  const incidents = paymentIncidentKinds.map((kind) => ({ kind, subject, detail: wordings[kind](after) }));
  const open = incidents.filter(({ detail }) => detail !== "");
  const ended = incidents.filter(({ detail }) => detail === "").map(({ kind }) => kind);
  return [
    ...closeIncidentWrites(shop, ended, [subject], actorId),
    ...open.flatMap((incident) => rewordIncidentWrites(shop, incident)),
    ...incidentWrites(
      shop,
      open.filter(({ kind, detail }) => detail !== wordings[kind](before)),
    ),
  ];
}

function mismatchDetail(record: PaymentRecord): string {
  const { payment } = record;
  const inCurrency = (amount: number): string => describeAmount(payment, amount);
  const sent = outsideRefundedAmount(record);
  const paid = `${inCurrency(payment.chargedAmount ?? 0)} was paid against a checkout of ${formatCedis(totalOf(payment))}`;
  if (payment.status === "mismatch") {
    return `${paid}${sent > 0 ? `, and ${inCurrency(sent)} has gone back` : ""}. Nothing was bought or credited. ${mismatchStep(record)}`;
  }
  const excess = payment.uncreditedAmount - sent;
  // Any other credit is one that an admin chose, for a payment that was short or in another currency.
  const isSettled = payment.chargedCurrency === "GHS" && payment.creditedPesewas === totalOf(payment);
  if (!isSettled || excess <= 0) return "";
  const step = isOutsideRefundUnderWay(record)
    ? "A refund is under way."
    : "Refund that at Paystack; it needs no reversal.";
  return `${paid}. The checkout was settled with ${formatCedis(payment.creditedPesewas)}, and ${inCurrency(excess)} is still owed to the payer. ${step}`;
}

function mismatchStep(record: PaymentRecord): string {
  const { payment } = record;
  const rest = describeAmount(payment, remainingAmount(record));
  if (!isGuests(payment)) {
    return isOutsideRefundUnderWay(record)
      ? "It cannot be credited while a refund is under way."
      : `Credit ${rest} to the wallet, or refund it at Paystack.`;
  }
  if (isOutsideRefundUnderWay(record)) return "A refund is under way.";
  const where = payment.chargedCurrency === "GHS" ? "the payment's page" : "Paystack's dashboard";
  return `A guest has no wallet, so send ${rest} back from ${where}.`;
}

function disputeDetail(record: PaymentRecord): string {
  const dispute = disputeOf(record);
  if (!dispute || dispute.outcome === "declined") return "";
  // An accepted dispute is a refund, and that incident takes over.
  return dispute.outcome === "accepted" && dispute.amount > 0 ? "" : describeReport(record, dispute);
}

function refundDetail(record: PaymentRecord): string {
  const { payment } = record;
  const latest = outsideRefundsOf(record).at(-1);
  return [
    payment.status === "returned" ? returnedSentence(record) : unbookedSentence(record),
    underWaySentence(record),
    latest?.status === "failed" &&
      `A refund of ${describeAmount(payment, latest.amount)} failed, so the payer did not get it. There is nothing to book for it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Refunding a wrong amount is how an admin settles it, so only a refunded payment in full is reported. */
function returnedSentence({ payment }: PaymentRecord): string {
  const wasInFull = payment.chargedCurrency === "GHS" && (payment.chargedAmount ?? 0) >= totalOf(payment);
  return wasInFull ? "Paystack sent this payment back before it was credited. There is nothing to book." : "";
}

function unbookedSentence(record: PaymentRecord): string {
  if (lacksAmount(record)) {
    return "Paystack has reversed this payment, and gives no amount. Find it in Paystack's dashboard, then book the reversal.";
  }
  const { payment } = record;
  const sent = outsideRefundedAmount(record);
  const pesewas = unbookedAmount(record);
  if (pesewas === 0) return "";
  const fee = feePart(record, pesewas);
  const ofWhich = fee > 0 ? `, of which ${formatCedis(fee)} is the payment fee` : "";
  return `Paystack has sent back ${describeAmount(payment, sent)}. Still to book as a reversal: ${formatCedis(pesewas)}${ofWhich}.`;
}

function underWaySentence(record: PaymentRecord): string {
  if (!isOutsideRefundUnderWay(record)) return "";
  const refunds = outsideRefundsOf(record).filter(isUnderWay);
  const amount = sumOf(refunds, (refund) => refund.amount);
  const what = amount > 0 ? describeAmount(record.payment, amount) : "money";
  return refunds.some(({ status }) => status === "needs_attention")
    ? `Paystack needs the payer's account details to send ${what} back. Give them in Paystack's dashboard.`
    : `Paystack is sending ${what} back. There is nothing to book for it until it has gone.`;
}
