import { defineEvent, defineNews } from "#domain/kernel";
import type { Payout } from "./payout";

/** The payload is the new payout's reference. */
export const payoutRequested = defineEvent<string>();

/** Something that admins are shown of a payout has changed. */
export const payoutChanged = defineEvent<{ actorId: string | null; reference: string }>();

/** A payout was paid, or its money came back without the agent asking. A reversal ends one for a second time. */
export interface PayoutEnding {
  reference: string;
  status: "paid" | "declined" | "failed";
}
export type PayoutOutcome = PayoutEnding & Pick<Payout, "userId" | "amountPesewas" | "isByHand" | "reason">;
export const payoutEnded = defineEvent<PayoutOutcome>();

/** The records are the ids of agents whose payouts have changed. */
export const payoutNews = defineNews<string>("payouts");
