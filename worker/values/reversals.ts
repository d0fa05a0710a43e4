import { formatDateTime } from "./dates";
import { formatCedis } from "./money";

/** How money that went back to its payer is booked. */
export interface ReversalSplit {
  takenBackPesewas: number;
  lostPesewas: number;
  /** What is recorded as a debt of the user's. */
  owedPesewas: number;
}

/** A wallet never goes below zero, so it pays what it can and the rest is the shop's loss or, if allowed, a debt. */
export function splitReversal(
  amountPesewas: number,
  balancePesewas: number,
  allowDebt = false,
): ReversalSplit {
  const takenBackPesewas = Math.min(amountPesewas, balancePesewas);
  const restPesewas = amountPesewas - takenBackPesewas;
  return {
    takenBackPesewas,
    lostPesewas: allowDebt ? 0 : restPesewas,
    owedPesewas: allowDebt ? restPesewas : 0,
  };
}

/** The button that books a split with its loss as a debt instead. */
export function debtChoiceLabel({ takenBackPesewas, lostPesewas }: ReversalSplit): string {
  const debt = `${formatCedis(lostPesewas)} as a debt`;
  return takenBackPesewas > 0
    ? `Take ${formatCedis(takenBackPesewas)} back, and record ${debt}`
    : `Record ${debt}`;
}

/** How a payment matches a reversal, strongest first. */
export const matchStrengths = ["id", "phone", "amount", "none"] as const;

/** A payment that may be the one that was reversed. */
export type Candidate = {
  /** The value to pass to `settleReversal` to choose it. */
  key: string;
  matchedBy: (typeof matchStrengths)[number];
  amountPesewas: number;
  createdAt: number;
} & (
  | ({ isCredited: true; userId: string; username: string; userPhone: string } & ReversalSplit)
  | { isCredited: false; messageId: number; paymentKey: string | null; payerName: string | null }
);

const matchSentences: Record<Candidate["matchedBy"], string> = {
  id: "It has the same transaction ID.",
  phone: "It has the same amount and phone number.",
  amount: "It has only the same amount.",
  none: "Nothing ties it to this reversal.",
};

export function describeReversal({
  account,
  stage,
  amountPesewas,
  payerPhone,
}: {
  account: string;
  stage: string;
  amountPesewas: number;
  payerPhone: string | null;
}): string {
  return `${account} has ${stage} ${formatCedis(amountPesewas)}${payerPhone ? ` from ${payerPhone}` : ""}.`;
}

export function describeLikeliest({
  candidates: [likeliest, ...others],
}: {
  candidates: Candidate[];
}): string {
  const doubt = others.length > 0 ? " Other payments fit as well." : "";
  return likeliest
    ? `Likely payment: ${describeCandidate(likeliest)}${doubt}`
    : "The shop knows no payment that it could still be taken from.";
}

export function describeCandidate(candidate: Candidate): string {
  const what = `${formatCedis(candidate.amountPesewas)}, ${formatDateTime(candidate.createdAt)}`;
  const whose = candidate.isCredited
    ? `Top-up ${candidate.key} of ${candidate.username} (${candidate.userPhone})`
    : `Not yet credited, from ${candidate.payerName ?? "an unnamed payer"}`;
  return `${whose}, ${what}. ${matchSentences[candidate.matchedBy]}`;
}

/** Describes what choosing this payment does or, with no candidate, what dismissing does. */
export function describeEffect(candidate: Candidate | undefined): string {
  if (!candidate) return "No money moves. A payment that it holds still waits for an admin.";
  if (!candidate.isCredited) return "No money moves, and nobody can then claim this payment.";
  const effect = `This books ${describeSplit(candidate)}. ${candidate.username} is told, and this is final.`;
  return candidate.lostPesewas > 0
    ? `${effect} You can record the loss as a debt instead, which their next top-ups repay.`
    : effect;
}

export function describeSettlement(
  settled: ReversalSplit & {
    outcome: "taken_back" | "cancelled" | "dismissed";
    topUpReference: string | null;
  },
): string {
  if (settled.outcome === "dismissed") return "Dismissed";
  if (settled.outcome === "cancelled") return "The payment was cancelled";
  return `Top-up ${settled.topUpReference} was taken back, ${describeSplit(settled)}`;
}

export function describeSplit({ takenBackPesewas, lostPesewas, owedPesewas }: ReversalSplit): string {
  const loss = lostPesewas > 0 ? ` and ${formatCedis(lostPesewas)} as a loss` : "";
  const debt = owedPesewas > 0 ? ` and ${formatCedis(owedPesewas)} as a debt` : "";
  return `${formatCedis(takenBackPesewas)} from the wallet${loss}${debt}`;
}
