// Brings payouts up to date with money that left after the backup that was restored. Nothing here sends any,
// so the restore's stop does not apply. The caller checks permission.
import { type Shop, type Write, withRetries } from "#domain/kernel";
import { overdrawWrites } from "#domain/money/earnings";
import { ledgerWrites } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { hourMs } from "#values/dates";
import { changePayout, type PayoutChange, payoutTransfer, payoutWrites } from "./change-payout";
import { type CheckedTransfer, checkTransfer } from "./check-transfer";
import { type Payout, payoutByReference } from "./payout";
import { type GatewayTransfer, type TransferGateway, transferPort } from "./port";
import { payoutEvents, payouts } from "./tables";

/** Records what Paystack has of a payout's transfer. */
export function reconcilePayout(
  shop: Shop,
  gateway: TransferGateway,
  reference: string,
): Promise<CheckedTransfer> {
  return withRetries(shop, async () => {
    const before = only(await payoutByReference(shop.db, reference), "the payout");
    const { answer, payout } = await checkTransfer(shop, gateway, before);
    const isUnsent =
      answer.outcome === "not_found" && payout.status === "sending" && payout.transferCode === null;
    if (!isUnsent) return { answer, payout };
    // Paystack may have refused it since, and an admin then paid it by hand, so its approval no longer stands.
    const problem = "It was approved before the backup, but Paystack has no such transfer.";
    const nextCheckAt = shop.now() + hourMs;
    const change = { status: "pending", sentAt: null, nextCheckAt, problem, detail: problem } as const;
    return { answer, payout: await changePayout(shop, payout, change) };
  });
}

/** Records that a pending payout was paid by hand after the backup. */
export function alreadyPaidWrites(shop: Shop, actorId: string, payout: Payout, note: string): Write[] {
  return payoutWrites(shop, actorId, payout, paidByHand(note));
}

export type LostPayout = Pick<Payout, "reference" | "amountPesewas" | "phone" | "network"> & {
  agent: User;
  /** Paystack's transfer, which has not failed, or the note on a payment by hand. */
  paidBy: GatewayTransfer | { note: string };
};

/** Adds a payout that was asked for and paid after the backup. Its unique reference lets that happen once. */
export function lostPayoutWrites(shop: Shop, actorId: string, lost: LostPayout): Write[] {
  const { db } = shop;
  const { agent, paidBy, ...asked } = lost;
  const now = shop.now();
  const row = {
    ...asked,
    userId: agent.id,
    payeeName: null,
    status: "pending" as const,
    lastEventNumber: 1,
    isByHand: false,
    reason: "",
    problem: "",
    approvedAt: null,
    sentAt: null,
    keyId: "note" in paidBy ? null : (transferPort.keyOf(shop)?.id ?? null),
    isUnseen: false,
    transferCode: null,
    nextCheckAt: null,
    room: 0,
    createdAt: ("createdAt" in paidBy && paidBy.createdAt) || now,
  };
  const debit = payoutTransfer("payout_request", row);
  const pending = { ...row, id: 0, username: agent.username, userPhone: agent.phone };
  const change = "note" in paidBy ? paidByHand(paidBy.note) : sentBy(paidBy, now);
  return [
    db.insert(payouts).values(row),
    db.insert(payoutEvents).values({
      payoutReference: row.reference,
      number: 1,
      status: "pending",
      detail: "Added after a restore, since the backup lacked it.",
      actorId,
      createdAt: now,
    }),
    ...ledgerWrites(shop, agent.id, [{ ...debit, actorId }]),
    ...overdrawWrites(shop, agent.id, debit),
    ...payoutWrites(shop, actorId, pending, change),
  ];
}

function paidByHand(note: string): PayoutChange {
  return { status: "paid", isByHand: true, problem: "", detail: `Paid by hand after the backup: ${note}` };
}

/** The sweep follows it from here, as it does any transfer. */
function sentBy({ status, transferCode, gatewayStatus }: GatewayTransfer, now: number): PayoutChange {
  return {
    status: status === "paid" ? "paid" : "sending",
    transferCode,
    approvedAt: now,
    sentAt: now,
    nextCheckAt: now,
    detail: `Paystack says that the transfer is “${gatewayStatus}”.`,
  };
}
