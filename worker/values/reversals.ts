import type { ReversalSplit } from "#domain/money/wallet/reversal";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import type { Candidate, ReversalDetails } from "../domain/money/top-ups/momo/reversals/details";
import type { Reversal, ReversalOutcome } from "../domain/money/top-ups/momo/reversals/reversal";

const matchSentences: Record<Candidate["matchedBy"], string> = {
  id: "It has the same transaction ID.",
  phone: "It has the same amount and phone number.",
  amount: "It has only the same amount.",
  none: "Nothing ties it to this reversal.",
};

export function describeReversal({ account, stage, amountPesewas, payerPhone }: Reversal): string {
  return `${account} has ${stage} ${formatCedis(amountPesewas)}${payerPhone ? ` from ${payerPhone}` : ""}.`;
}

export function describeLikeliest({ candidates: [likeliest, ...others] }: ReversalDetails): string {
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
  return `This books ${describeSplit(candidate)}. ${candidate.username} is told, and this is final.`;
}

export function describeOutcome(settled: ReversalOutcome): string {
  if (settled.outcome === "dismissed") return "Dismissed";
  if (settled.outcome === "cancelled") return "The payment was cancelled";
  return `Top-up ${settled.topUpReference} was taken back, ${describeSplit(settled)}`;
}

export function describeSplit({ takenBackPesewas, lostPesewas }: ReversalSplit): string {
  const loss = lostPesewas > 0 ? ` and ${formatCedis(lostPesewas)} as a loss` : "";
  return `${formatCedis(takenBackPesewas)} from the wallet${loss}`;
}
