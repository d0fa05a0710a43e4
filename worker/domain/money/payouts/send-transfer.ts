import type { Shop } from "#domain/kernel";
import { hourMs, minuteMs } from "#values/dates";
import { changePayout, type PayoutChange } from "./change-payout";
import { type Payout, transferReferenceOf } from "./payout";
import { type SendAnswer, type TransferGateway, type TransferRefusal, transferPort } from "./port";

/** Far longer than a request can be on its way, or than a rate limit lasts. */
export const sendSettlesMs = 10 * minuteMs;

const refusalSentences: Record<TransferRefusal, string> = {
  starter_business: "A Starter account at Paystack cannot make transfers. Pay it by hand.",
  no_funds: "The shop's Paystack balance is too low. Fund it and approve again, or pay it by hand.",
  bad_recipient: "Paystack does not accept this number on this network. Decline it, or pay it by hand.",
  unavailable: "Paystack is not taking transfers now. Approve it again later, or pay it by hand.",
  other: "Paystack refused the transfer. Approve it again, decline it, or pay it by hand.",
};

/**
 * Sends a payout's transfer for the first time, or again once Paystack has said that it has none. The send is
 * stored before the call, so that after a crash the transfer is looked up and not taken for unsent.
 */
export async function sendTransfer(
  shop: Shop,
  gateway: TransferGateway,
  before: Payout,
): Promise<SendAnswer["outcome"]> {
  const detail =
    before.sentAt === null ? "Sent to Paystack." : "Paystack has no such transfer, so it was sent again.";
  const keyId = transferPort.keyOf(shop)?.id ?? null;
  const marked = await changePayout(shop, before, { status: "sending", sentAt: shop.now(), keyId, detail });
  const { amountPesewas, phone, network, payeeName, username, reference } = marked;
  const answer = await gateway.send({
    reference: transferReferenceOf(marked),
    amountPesewas,
    phone,
    network,
    name: payeeName ?? username,
    reason: `Commission payout ${reference}`,
  });
  await changePayout(shop, marked, changeAfter(answer, before, shop.now()));
  return answer.outcome;
}

/** Even a reply of success settles nothing: only a look-up does, since it also checks the amount. */
function changeAfter(answer: SendAnswer, before: Payout, now: number): PayoutChange {
  const status = "sending";
  switch (answer.outcome) {
    case "sent":
      return {
        status,
        transferCode: answer.transferCode,
        problem: "",
        detail: "Paystack took the transfer.",
      };
    case "duplicate":
      return { status, problem: "", detail: "Paystack already has this transfer." };
    case "unknown": {
      const problem = `Paystack gave no clear answer, so the transfer may have been sent. ${answer.reply}`;
      return { status, problem, detail: problem };
    }
    case "refused":
      return changeAfterRefusal(answer, before, now);
  }
}

/**
 * A refusal says only that this call sent nothing. After an earlier send with no answer, the payout goes back
 * to the admin only once that send can no longer arrive, and Paystack has just said that it never did.
 */
function changeAfterRefusal(
  { reason, reply }: SendAnswer & { outcome: "refused" },
  { sentAt, approvedAt }: Payout,
  now: number,
): PayoutChange {
  const isRecent = (at: number | null): boolean => at !== null && now < at + sendSettlesMs;
  if (isRecent(sentAt) || (reason === "unavailable" && isRecent(approvedAt))) {
    const problem = `Paystack did not take the transfer this time. The shop will try again. ${reply}`;
    return { status: "sending", sentAt, problem, detail: problem };
  }
  const problem = `Nothing was sent. ${refusalSentences[reason]} ${reply}`;
  const nextCheckAt = sentAt === null ? null : now + hourMs;
  return { status: "pending", sentAt: null, nextCheckAt, problem, detail: problem };
}
