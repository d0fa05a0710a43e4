import type { Payout } from "#domain/money/payouts";
import { formatCedis } from "#values/money";
import { type PayoutStatus, payoutPath } from "#values/payouts";
import { wordReply } from "#values/replies";
import { html, lines, shorten } from "../html";

/** What a payout's alert says. `by` names whoever last acted on it. */
export function payoutWords(payout: Payout, by: string) {
  const { reference, amountPesewas, username, phone, network, payeeName, status, isByHand, problem } = payout;
  const gist = `${formatCedis(amountPesewas)} for ${username}`;
  const states: Record<PayoutStatus, string | false> = {
    pending: false,
    sending: `Approved${by}. Paystack is sending it`,
    awaiting_code: `Approved${by}. Enter Paystack's code on the web within 30 minutes`,
    paid: isByHand ? `Paid by hand${by}` : `Paid by Paystack${by && `, approved${by}`}`,
    declined: `Declined${by}`,
    cancelled: `Cancelled${by}`,
    failed: "Failed, and returned to the agent",
  };
  return {
    title: "Payout request",
    gist,
    facts: lines(
      gist,
      html`To <code>${phone}</code>, ${network}${payeeName && `, ${payeeName}`}`,
      html`Reference <code>${reference}</code>`,
      problem !== "" && `⚠️ ${shorten(wordReply(problem), 600)}`,
    ),
    state: states[status],
    path: payoutPath(reference),
  };
}
