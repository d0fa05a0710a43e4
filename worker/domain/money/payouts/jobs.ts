// The payload of each job is a payout's reference.
import { defineJob } from "#domain/kernel/outbox";
import { canTransfer } from "./port";

export const lookUpPayeeJob = defineJob("look_up_payee", { lane: "paystack", onlyIf: canTransfer });
/** Sends a payout's transfer if it is due, and asks Paystack what became of it. */
export const followPayoutJob = defineJob("follow_payout", { lane: "paystack", isSingle: true });
