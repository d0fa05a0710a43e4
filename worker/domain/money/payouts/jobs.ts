// The payload of each job is a payout's reference.
import type { Shop } from "#domain/kernel";
import { defineJob } from "#domain/kernel/outbox";
import { transferPort } from "./port";

export const lookUpPayeeJob = defineJob("look_up_payee", { lane: "paystack", onlyIf: canTransfer });
/** Sends a payout's transfer if it is due, and asks Paystack what became of it. */
export const followPayoutJob = defineJob("follow_payout", { lane: "paystack", isSingle: true });

export function canTransfer(shop: Shop): boolean {
  return transferPort.of(shop) !== undefined;
}
