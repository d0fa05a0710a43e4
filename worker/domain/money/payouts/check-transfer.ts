import type { Shop } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { hourMs } from "#values/dates";
import { plainCedis } from "#values/money";
import { describePayout, isInTransfer, isOpenPayout, type PayoutStatus } from "#values/payouts";
import { changePayout } from "./change-payout";
import { isUnderOtherKey, isUnderOtherMode, recordSeen, recordUnseen } from "./other-key";
import { type Payout, transferReferenceOf } from "./payout";
import {
  type GatewayTransfer,
  type TransferGateway,
  type TransferLookUp,
  type TransferStatus,
  transferPort,
} from "./port";

const statusAfter: Record<TransferStatus, PayoutStatus> = {
  pending: "sending",
  needs_code: "awaiting_code",
  paid: "paid",
  failed: "failed",
  reversed: "failed",
};

export interface CheckedTransfer {
  /** `unseen`: the key in use is not the one that sent it, and can prove nothing about it. */
  answer: TransferLookUp | { outcome: "unseen" };
  /** As it then stands. */
  payout: Payout;
}

/**
 * Asks Paystack about a payout's transfer, and records the answer. Apart from `settlePayout`, nothing else calls
 * a transfer paid or failed.
 * It throws if the payout changed meanwhile, since the answer may then be stale, so call it within `withRetries`.
 */
export async function checkTransfer(
  shop: Shop,
  gateway: TransferGateway,
  payout: Payout,
): Promise<CheckedTransfer> {
  const answer = isUnderOtherMode(shop, payout) ? null : await gateway.verify(transferReferenceOf(payout));
  if (!answer || (answer.outcome === "not_found" && isUnderOtherKey(shop, payout)))
    return { answer: { outcome: "unseen" }, payout: await recordUnseen(shop, payout) };
  if (answer.outcome === "unknown") return { answer, payout };
  const seen = await recordSeen(shop, payout);
  return { answer, payout: answer.outcome === "found" ? await recordTransfer(shop, seen, answer) : seen };
}

async function recordTransfer(shop: Shop, payout: Payout, transfer: GatewayTransfer): Promise<Payout> {
  const { transferCode, gatewayStatus } = transfer;
  const status = statusAfter[transfer.status];
  const said = `Paystack says that the transfer is “${gatewayStatus}”`;
  const dependsOnTransfer = isInTransfer(payout.status) || (payout.status === "paid" && !payout.isByHand);
  if (status === "failed") {
    const detail = `${said}, so the money went back to the agent's earnings.`;
    const change = { status, transferCode, problem: detail, nextCheckAt: null, detail };
    return dependsOnTransfer ? changePayout(shop, payout, change) : payout;
  }
  if (!dependsOnTransfer && !isOpenPayout(payout.status)) {
    const ending = payout.isByHand ? "paid by hand" : "returned to the agent's earnings";
    return reportMismatch(shop, payout, `${said}, but the payout was ${ending}.`);
  }
  if (payout.status === "paid") return payout;

  const now = shop.now();
  // The shop took it for unsent, but Paystack has it. From here it can be neither declined nor paid by hand.
  const inTransfer =
    payout.status === "pending"
      ? await changePayout(shop, payout, {
          status: "sending",
          approvedAt: now,
          sentAt: now,
          keyId: transferPort.keyOf(shop)?.id ?? null,
          nextCheckAt: now,
          transferCode,
          detail: "Paystack has a transfer for it after all.",
        })
      : payout;
  const difference = differenceOf(inTransfer, transfer);
  if (difference) return reportMismatch(shop, inTransfer, difference);
  if (inTransfer.status === status && inTransfer.transferCode === transferCode && inTransfer.problem === "")
    return inTransfer;
  return changePayout(shop, inTransfer, {
    status,
    transferCode,
    problem: "",
    detail: status === "awaiting_code" ? "Paystack asks for its one-time code." : `${said}.`,
    ...(status === "paid" && { nextCheckAt: now + hourMs }),
  });
}

function differenceOf(payout: Payout, { amount, currency, recipient }: GatewayTransfer): string | null {
  const phone = recipient?.phone ?? payout.phone;
  if (amount === payout.amountPesewas && currency === "GHS" && phone === payout.phone) return null;
  return `The payout is ${describePayout(payout)}, but Paystack's transfer is ${currency} ${plainCedis(amount)} to ${phone}.`;
}

/** It is reported once, so that an incident which an admin has dismissed stays so. */
async function reportMismatch(shop: Shop, payout: Payout, problem: string): Promise<Payout> {
  if (payout.problem === problem) return payout;
  const incident = incidentWrites(shop, [
    { kind: "payout_mismatch", subject: payout.reference, detail: problem },
  ]);
  return changePayout(shop, payout, { status: payout.status, problem, detail: problem }, incident);
}
